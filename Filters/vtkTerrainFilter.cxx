#include "vtkTerrainFilter.h"

#include "Bridge/Data/AmrBlocks.h"
#include "Bridge/Data/TopSurfaces.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/Shading.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace hillshade;
using Pipeline = vtkStreamingDemandDrivenPipeline;

vtkTerrainFilter::vtkTerrainFilter() : Superclass(Accepts::NothingElse) {
  DeclareTrait(this, Trait::WorksInParts);
}

int vtkTerrainFilter::FillInputPortInformation(int, vtkInformation* port) {
  port->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  port->Append(INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

int vtkTerrainFilter::RequestInformation(vtkInformation*, vtkInformationVector** inputs,
                                         vtkInformationVector* outputs) {
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  if (this->Shading->input.Elevation().onCells && input->Has(Pipeline::WHOLE_EXTENT())) {
    SetWholeBox(outputs->GetInformationObject(0), WholeBox(input).Cells());
  }
  return 1;
}

bool vtkTerrainFilter::CanStream() {
  if (RankCount() > 1 || this->GetNumberOfInputConnections(0) == 0) {
    return false;
  }
  this->UpdateInformation();
  return this->InputComesInStrips();
}

bool vtkTerrainFilter::InputComesInStrips() {
  return Upstream(this).ComesInStrips() && !DrapeReadsTerrain(this);
}

DataSummary vtkTerrainFilter::Examine() {
  PreparedInput& input = this->Shading->input;
  const auto summarize = [&] {
    return hillshade::Summarize(*this->Shading, this->Shading->coloring.Prepare(input));
  };
  if (!this->CanStream()) {
    input.ForgetStrips();
    input.FetchLayer();
    return summarize();
  }
  const Upstream upstream(this);
  try {
    // A few rows show the arrays, and the source knows the rest.
    const Range all = upstream.Whole().rows;
    upstream.FetchRows(input.SurveyStrips() ? Range{all.begin, all.begin + 3} : all);
    DataSummary summary = summarize();
    upstream.ReleaseStrips();
    return summary;
  } catch (const std::exception&) {
    upstream.ReleaseStrips();
    throw;
  }
}

Range vtkTerrainFilter::Halo(HeightSource&) {
  return AdjacentRows;
}

void vtkTerrainFilter::RequestStrip(const Range& rows) {
  const Upstream upstream(this);
  const Range all = upstream.Whole().rows;
  try {
    if (StripSource* strips = this->Shading->input.SurveyStrips()) {
      strips->Request(rows, this->Halo(*strips));
    } else {
      upstream.RequestRows(all);
    }
  } catch (const std::exception& error) {
    this->Fault = error.what();
    upstream.RequestRows({all.begin, all.begin + 1});
  }
}

int vtkTerrainFilter::RequestUpdateExtent(vtkInformation*, vtkInformationVector** inputs,
                                          vtkInformationVector* outputs) {
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  vtkInformation* output = outputs->GetInformationObject(0);
  this->Fault.clear();
  // Ghosts would make a reader read its share again.
  const bool needsGhosts = !HasTrait(ProducerOf(this), Trait::NeedsNoGhosts) || HasDrape(this);
  if (output->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()) > 1 && needsGhosts) {
    input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(),
               output->Get(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS()) +
                   this->Shading->input.NeighborLevels());
  }
  const Range rows = UpdateBox(output).rows;
  const Range all = WholeBox(output).rows;
  if (!rows.Empty() && (rows & all) != all && this->InputComesInStrips()) {
    this->RequestStrip(rows);
  } else {
    // Contrast and colours depend on all the data, so a part costs as much as the whole.
    this->Shading->input.ForgetStrips();
    this->Fault = this->Shading->input.RequestLayerOrLeast();
  }
  return 1;
}

bool vtkTerrainFilter::Shade(vtkDataObject* output) {
  if (!this->Fault.empty()) {
    if (Upstream(this).ComesInStrips()) {
      Upstream(this).ReleaseStrips();
    }
    throw Error(this->Fault);
  }
  vtkDataObject* input = this->GetInputDataObject(0, 0);
  const ColoredTerrain subject = this->Shading->coloring.Prepare(this->Shading->input);
  const Terrain& terrain = *subject.terrain;
  const PartFiller fill = this->PrepareParts(subject);
  if (!fill) {
    return false;
  }

  const std::vector<vtkDataSet*> datasets = DatasetsOf(input);
  std::vector<vtkSmartPointer<vtkDataSet>> shaded(datasets.size());
  const auto total = static_cast<double>(shaded.size());
  bool finished = true;
  OnAllRanks([&] {
    for (const Part& part : terrain.Parts()) {
      auto& dataset = shaded[part.position] =
          vtk::TakeSmartPointer(part.block.nodes->NewInstance());
      dataset->ShallowCopy(part.block.nodes);
      const auto done = static_cast<double>(part.position);
      finished =
          finished && fill(part, dataset, this->ExecutionFor(done / total, (done + 1) / total));
      if (finished && input->IsA("vtkUniformGridAMR") && part.block.nodes != part.block.source) {
        dataset = WithResultsOnCells(part.block.source, dataset);
      }
    }
  });
  if (const StripSource* strips = this->Shading->input.Strips(); strips && shaded.front()) {
    strips->CutHalo(shaded.front());
  }
  for (std::size_t index = 0; index < shaded.size(); ++index) {
    if (!shaded[index] && IsVolumeMesh(datasets[index])) {
      shaded[index] = vtk::TakeSmartPointer(datasets[index]->NewInstance()); // it is all buried
    }
  }
  this->Assemble(shaded, output);
  return !OnAnyRank(!finished);
}
