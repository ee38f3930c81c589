#include "Bridge/Data/Extents.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkRectilinearGrid.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStructuredGrid.h>

namespace hillshade {
namespace {

/// The three kinds of structured grid have no base class in common that knows their extent.
template <class Visitor>
void VisitStructured(vtkDataObject* data, const Visitor& visit) {
  if (auto* image = vtkImageData::SafeDownCast(data)) {
    visit(image);
  } else if (auto* rectilinear = vtkRectilinearGrid::SafeDownCast(data)) {
    visit(rectilinear);
  } else if (auto* curvilinear = vtkStructuredGrid::SafeDownCast(data)) {
    visit(curvilinear);
  }
}

Box BoxAt(vtkInformation* port, vtkInformationIntegerVectorKey* key) {
  return port && port->Has(key) ? FromExtent(port->Get(key)) : Box{{}, {}, {}};
}

} // namespace

Box FromExtent(const int extent[6]) {
  const auto range = [](int first, int last) { return Range{first, Index{last} + 1}; };
  return {range(extent[0], extent[1]), range(extent[2], extent[3]), range(extent[4], extent[5])};
}

std::array<int, 6> ToExtent(const Box& box) {
  const auto first = [&](int axis) { return static_cast<int>(box[axis].begin); };
  const auto last = [&](int axis) { return static_cast<int>(box[axis].Last()); };
  return {first(0), last(0), first(1), last(1), first(2), last(2)};
}

std::optional<Box> BoxOf(vtkDataObject* data) {
  std::optional<Box> nodes;
  VisitStructured(data, [&](auto* grid) { nodes = FromExtent(grid->GetExtent()); });
  return nodes;
}

void SetBox(vtkDataObject* data, const Box& nodes) {
  VisitStructured(data, [&](auto* grid) { grid->SetExtent(ToExtent(nodes).data()); });
}

Box WholeBox(vtkInformation* port) {
  return BoxAt(port, vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
}

Box UpdateBox(vtkInformation* port) {
  return BoxAt(port, vtkStreamingDemandDrivenPipeline::UPDATE_EXTENT());
}

void SetWholeBox(vtkInformation* port, const Box& nodes) {
  port->Set(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), ToExtent(nodes).data(), 6);
}

void SetUpdateBox(vtkInformation* port, const Box& nodes) {
  port->Set(vtkStreamingDemandDrivenPipeline::UPDATE_EXTENT(), ToExtent(nodes).data(), 6);
}

} // namespace hillshade
