#include "Bridge/Pipeline/Strips.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkAlgorithm.h>
#include <vtkAlgorithmOutput.h>
#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <cstdlib>
#include <cstring>

namespace hillshade {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

/// By default 1 GB of heights and colours.
Index MostNodesHeld() {
  const char* chosen = std::getenv("HILLSHADE_STREAM_NODES");
  return chosen ? std::strtoll(chosen, nullptr, 10) : Index{1} << 27;
}

bool Holds(vtkDataObject* data, const Extent& wanted) {
  const auto held = ExtentOf(data);
  return held && (*held)[0] <= wanted[0] && (*held)[1] >= wanted[1] && (*held)[2] <= wanted[2] &&
         (*held)[3] >= wanted[3];
}

bool InputIsInMemory(vtkAlgorithm* consumer) {
  vtkDataObject* data = consumer->GetInputDataObject(0, 0);
  Extent whole{};
  Pipeline::GetWholeExtent(consumer->GetInputInformation(), whole.data());
  return Holds(data, whole) &&
         data->GetUpdateTime() >=
             Pipeline::SafeDownCast(consumer->GetInputExecutive(0, 0))->GetPipelineMTime();
}

bool ComesInParts(vtkAlgorithm* consumer) {
  if (InputIsInMemory(consumer)) {
    return false;
  }
  vtkAlgorithm* above = consumer->GetInputAlgorithm();
  if (!HasInput(above)) {
    return consumer->GetInputInformation()->Get(vtkAlgorithm::CAN_PRODUCE_SUB_EXTENT()) != 0;
  }
  return (above->IsA("vtkPVPostFilter") || above->IsA("vtkTerrainFilter")) && ComesInParts(above);
}

void KeepTuples(vtkDataSetAttributes* arrays, Index first, Index count) {
  const auto kept = vtk::TakeSmartPointer(arrays->NewInstance());
  for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* all = arrays->GetAbstractArray(index);
    vtkSmartPointer<vtkAbstractArray> part;
    const Index components = all->GetNumberOfComponents();
    if (all->IsNumeric() && all->HasStandardMemoryLayout() && all->GetDataType() != VTK_BIT) {
      part = NewArray(all->GetName(), all->GetDataType(), all->GetNumberOfComponents(), count);
      std::memcpy(part->GetVoidPointer(0), all->GetVoidPointer(first * components),
                  count * components * all->GetDataTypeSize());
    } else {
      part = vtk::TakeSmartPointer(all->NewInstance());
      part->SetName(all->GetName());
      part->SetNumberOfComponents(all->GetNumberOfComponents());
      part->InsertTuples(0, count, first, all);
    }
    kept->AddArray(part);
    if (const int role = arrays->IsArrayAnAttribute(index); role >= 0) {
      kept->SetActiveAttribute(index, role);
    }
  }
  arrays->ShallowCopy(kept);
}

} // namespace

bool HasInput(vtkAlgorithm* algorithm) {
  return algorithm->GetNumberOfInputPorts() > 0 && algorithm->GetNumberOfInputConnections(0) > 0;
}

vtkDataObject* UpdateInput(vtkAlgorithm* consumer) {
  const int port = consumer->GetInputConnection(0, 0)->GetIndex();
  auto* upstream = Pipeline::SafeDownCast(consumer->GetInputExecutive(0, 0));
  if (OnAnyRank(!upstream->PropagateUpdateExtent(port) || !upstream->UpdateData(port))) {
    throw Error("The input could not be updated.");
  }
  return consumer->GetInputDataObject(0, 0);
}

std::optional<Strips> Strips::Of(vtkAlgorithm* consumer) {
  if (RankCount() > 1 || !vtkImageData::SafeDownCast(consumer->GetInputDataObject(0, 0))) {
    return std::nullopt;
  }
  Extent whole{};
  Pipeline::GetWholeExtent(consumer->GetInputInformation(), whole.data());
  const bool large =
      NodesAlong(whole, 2) == 1 && NodesAlong(whole, 0) * NodesAlong(whole, 1) > MostNodesHeld();
  return large && ComesInParts(consumer) ? std::optional(Strips(consumer, whole)) : std::nullopt;
}

Index Strips::Rows() const {
  // Files are decoded in blocks of hundreds of rows, so thin strips would decode each many times.
  return std::max<Index>(4, MostNodesHeld() / 4 / NodesAlong(whole, 0));
}

Extent Strips::Between(Index first, Index last) const {
  Extent extent = whole;
  extent[2] = static_cast<int>(std::clamp(first, FirstRow(), LastRow()));
  extent[3] = static_cast<int>(std::clamp(last, FirstRow(), LastRow()));
  return extent;
}

void Strips::Request(Index first, Index last) const {
  vtkInformation* input = consumer->GetInputInformation();
  input->Set(Pipeline::UPDATE_EXTENT(), Between(first, last).data(), 6);
  input->Remove(Pipeline::EXACT_EXTENT());
}

vtkDataSet* Strips::Fetch(Index first, Index last) const {
  Request(first, last);
  vtkDataObject* data = UpdateInput(consumer);
  if (!Holds(data, Between(first, last))) {
    throw Error("Part of the grid is absent.");
  }
  return vtkDataSet::SafeDownCast(data);
}

void Strips::Finish() const {
  for (vtkAlgorithm* below = consumer; HasInput(below); below = below->GetInputAlgorithm()) {
    vtkInformation* input = below->GetInputInformation();
    Extent all{};
    Pipeline::GetWholeExtent(input, all.data());
    input->Set(Pipeline::UPDATE_EXTENT(), all.data(), 6);
    if (!InputIsInMemory(below)) {
      vtkDataObject::GetData(input)->ReleaseData();
    }
  }
}

void KeepRows(vtkDataSet* image, Index first, Index last) {
  Extent extent = *ExtentOf(image);
  first = std::max<Index>(first, extent[2]);
  last = std::min<Index>(last, extent[3]);
  if (first == extent[2] && last == extent[3]) {
    return;
  }
  const Index nodes = NodesAlong(extent, 0);
  const Index cells = std::max<Index>(1, nodes - 1);
  KeepTuples(image->GetAttributes(vtkDataObject::POINT), (first - extent[2]) * nodes,
             (last - first + 1) * nodes);
  // A single row of nodes counts as a row of cells.
  KeepTuples(image->GetAttributes(vtkDataObject::CELL),
             (std::min<Index>(first, extent[3] - 1) - extent[2]) * cells,
             std::max<Index>(1, last - first) * cells);
  extent[2] = static_cast<int>(first);
  extent[3] = static_cast<int>(last);
  vtkImageData::SafeDownCast(image)->SetExtent(extent.data());
}

} // namespace hillshade
