#include "vtkTerrainFilter.h"

#include "Bridge/Data/AmrBlocks.h"
#include "Bridge/Data/CellCenters.h"
#include "Bridge/Pipeline/StreamedStatistics.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/Shading.h"

#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkFieldData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace hillshade;
using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace {

/// Gives `output` the structure of `input`, with `shaded` in place of those datasets that have one.
void Assemble(vtkDataObject* input, const std::vector<vtkSmartPointer<vtkDataSet>>& shaded,
              vtkDataObject* output) {
  auto* blocks = vtkCompositeDataSet::SafeDownCast(input);
  if (!blocks) {
    output->ShallowCopy(shaded.front() ? shaded.front().Get() : input);
    return;
  }
  auto* copy = vtkCompositeDataSet::SafeDownCast(output);
  copy->CopyStructure(blocks);
  copy->GetFieldData()->ShallowCopy(blocks->GetFieldData());
  auto next = shaded.begin();
  const auto block = vtk::TakeSmartPointer(blocks->NewIterator());
  for (block->InitTraversal(); !block->IsDoneWithTraversal(); block->GoToNextItem()) {
    vtkDataObject* original = block->GetCurrentDataObject();
    vtkDataSet* replacement = vtkDataSet::SafeDownCast(original) ? *next++ : nullptr;
    copy->SetDataSet(block, replacement ? replacement : original);
  }
}

/// Pieces of a grid exchange their edges, so the Terrain Reader, which has no cell arrays or hidden
/// cells, need not read its share again for ghosts.
bool NeedsGhosts(vtkAlgorithm* filter) {
  vtkAlgorithm* above = filter->GetInputAlgorithm();
  above = above->IsA("vtkPVPostFilter") ? above->GetInputAlgorithm() : above;
  return !above->IsA("vtkTerrainReader") || HasDrape(filter);
}

} // namespace

vtkTerrainFilter::vtkTerrainFilter() : Superclass(Accepts::NothingElse) {}

int vtkTerrainFilter::FillInputPortInformation(int, vtkInformation* port) {
  port->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  port->Append(INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

int vtkTerrainFilter::RequestInformation(vtkInformation*, vtkInformationVector** inputs,
                                         vtkInformationVector* outputs) {
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  if (this->Shading->input.Elevation().onCells && input->Has(Pipeline::WHOLE_EXTENT())) {
    Extent whole{};
    input->Get(Pipeline::WHOLE_EXTENT(), whole.data());
    outputs->GetInformationObject(0)->Set(Pipeline::WHOLE_EXTENT(), CenterExtent(whole).data(), 6);
  }
  return 1;
}

bool vtkTerrainFilter::CanStream() {
  if (RankCount() > 1 || this->GetNumberOfInputConnections(0) == 0) {
    return false;
  }
  this->UpdateInformation();
  return this->InputStrips().has_value();
}

std::optional<Strips> vtkTerrainFilter::InputStrips() {
  const bool overlaid = this->Shading->settings.colors.bySlope || HasDrape(this);
  return overlaid ? std::nullopt : Strips::Of(this);
}

void vtkTerrainFilter::Survey(const Strips& strips) {
  auto& streamed = this->Whole;
  this->Shading->settings.Validate();
  const InputSelection selection = this->Shading->input.SelectionFor(0);
  if (!streamed || !streamed->Matches(selection)) {
    streamed.reset();
    streamed = StreamedStatistics::Make(this, strips, selection);
  }
}

DataSummary vtkTerrainFilter::Examine() {
  const auto summarize = [this] {
    return hillshade::Summarize(*this->Shading,
                                this->Shading->coloring.Prepare(this->Shading->input, this->Whole));
  };
  if (!this->CanStream()) {
    this->Whole.reset();
    return summarize();
  }
  const Strips strips = *Strips::Of(this);
  try {
    this->Survey(strips);
    strips.Fetch(strips.FirstRow(), this->Whole ? strips.FirstRow() + 2 : strips.LastRow());
    DataSummary summary = summarize();
    strips.Finish();
    return summary;
  } catch (const std::exception&) {
    strips.Finish();
    throw;
  }
}

std::array<Index, 2> vtkTerrainFilter::RowsNeeded(StreamedStatistics&) {
  return {1, 1};
}

void vtkTerrainFilter::RequestStrip(const Strips& strips, const int* wanted) try {
  this->Survey(strips);
  StreamedStatistics* whole = this->Whole.get();
  // The last row of a grid whose rows circle the globe is beside the first.
  if (!whole || whole->Lattice().rows.Before(0).node != Axis::NoNode) {
    strips.Request(strips.FirstRow(), strips.LastRow());
    return;
  }
  const auto [before, after] = this->RowsNeeded(*whole);
  const Index margin = std::min(before + after, NodesAlong(strips.Whole(), 1));
  if (margin > strips.WidestMargin()) {
    throw Error("Shadows or horizons reach across " + std::to_string(margin) +
                " rows, and a grid of this size is shaded in strips that allow for " +
                std::to_string(strips.WidestMargin()) +
                ". Raise the sun, shorten the search radius, raise SamplingStep, or use several "
                "ranks. If memory allows, update the reader first, to hold the whole grid.");
  }
  // Under a wide margin the strip is widened too, or most of the work would be thrown away.
  const Index spare = margin > strips.Rows() ? margin / 2 : 0;
  this->Rows = {wanted[2] - spare, wanted[3] + spare};
  // One more, in case the heights are on cells.
  strips.Request(wanted[2] - spare - before, wanted[3] + spare + after + 1);
} catch (const std::exception& error) {
  this->Fault = error.what();
  strips.Request(strips.FirstRow(), strips.FirstRow());
}

int vtkTerrainFilter::RequestUpdateExtent(vtkInformation*, vtkInformationVector** inputs,
                                          vtkInformationVector* outputs) {
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  vtkInformation* output = outputs->GetInformationObject(0);
  this->Fault.clear();
  this->Rows.reset();
  if (output->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()) > 1 && NeedsGhosts(this)) {
    input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(),
               output->Get(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS()) +
                   this->Shading->input.NeighborLevels());
  }
  const int* wanted = output->Get(Pipeline::UPDATE_EXTENT());
  const int* all = output->Get(Pipeline::WHOLE_EXTENT());
  const bool someRows =
      wanted && all && wanted[2] <= wanted[3] && (wanted[2] > all[2] || wanted[3] < all[3]);
  if (const auto strips = someRows ? this->InputStrips() : std::nullopt) {
    this->RequestStrip(*strips, wanted);
  } else {
    // Contrast and colours depend on all the data, so a part costs as much as the whole.
    this->Whole.reset();
    this->Shading->input.AsCube().Request(std::nullopt);
  }
  return 1;
}

bool vtkTerrainFilter::Shade(vtkDataObject* output) {
  if (!this->Fault.empty()) {
    if (const auto strips = Strips::Of(this)) {
      strips->Finish();
    }
    throw Error(this->Fault);
  }
  vtkDataObject* input = this->GetInputDataObject(0, 0);
  const ColoredTerrain subject = this->Shading->coloring.Prepare(this->Shading->input, this->Whole);
  const Terrain& terrain = *subject.terrain;
  const PartFiller fill = this->PrepareParts(subject);

  std::vector<vtkSmartPointer<vtkDataSet>> shaded(DatasetsOf(input).size());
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
  if (this->Rows && shaded.front()) {
    KeepRows(shaded.front(), (*this->Rows)[0], (*this->Rows)[1]);
  }
  Assemble(input, shaded, output);
  return !OnAnyRank(!finished);
}
