#include "vtkTerrainFilter.h"

#include "Bridge/CellCenters.h"
#include "Bridge/Cluster.h"
#include "Bridge/Shading.h"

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

} // namespace

int vtkTerrainFilter::FillInputPortInformation(int, vtkInformation* port) {
  port->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  port->Append(INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

int vtkTerrainFilter::RequestInformation(vtkInformation*, vtkInformationVector** inputs,
                                         vtkInformationVector* outputs) {
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  if (this->Shading->Elevation().onCells && input->Has(Pipeline::WHOLE_EXTENT())) {
    Extent whole{};
    input->Get(Pipeline::WHOLE_EXTENT(), whole.data());
    outputs->GetInformationObject(0)->Set(Pipeline::WHOLE_EXTENT(), CenterExtent(whole).data(), 6);
  }
  return 1;
}

int vtkTerrainFilter::RequestUpdateExtent(vtkInformation*, vtkInformationVector** inputs,
                                          vtkInformationVector* outputs) {
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  vtkInformation* output = outputs->GetInformationObject(0);
  const int margin = this->Shading->NeighborLevels();
  if (output->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()) > 1) {
    input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(),
               output->Get(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS()) + margin);
  }
  if (input->Has(Pipeline::WHOLE_EXTENT()) && output->Has(Pipeline::UPDATE_EXTENT())) {
    const int* whole = input->Get(Pipeline::WHOLE_EXTENT());
    Extent extent{};
    output->Get(Pipeline::UPDATE_EXTENT(), extent.data());
    for (std::size_t low = 0; low < extent.size(); low += 2) {
      extent[low] = std::max(whole[low], extent[low] - margin);
      extent[low + 1] = std::min(whole[low + 1], extent[low + 1] + margin);
    }
    input->Set(Pipeline::UPDATE_EXTENT(), extent.data(), 6);
    input->Remove(Pipeline::EXACT_EXTENT());
  }
  return 1;
}

bool vtkTerrainFilter::Shade(vtkDataObject* output) {
  vtkDataObject* input = this->GetInputDataObject(0, 0);
  const Terrain& terrain = *this->Shading->Prepare();
  const PartFiller fill = this->PrepareParts(terrain);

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
    }
  });
  Assemble(input, shaded, output);
  return finished;
}
