#pragma once

#include "Core/Base/Field.h"
#include "Core/Grid/Box.h"

#include <optional>

class vtkDataObject;
class vtkInformation;

// The only place that knows VTK's extents: six ints, the first and the last index along each axis.

namespace hillshade {

Box FromExtent(const int extent[6]);
std::array<int, 6> ToExtent(const Box& box);

/// The nodes of an image, a rectilinear grid or a curvilinear grid; nothing for other data.
std::optional<Box> BoxOf(vtkDataObject* data);
void SetBox(vtkDataObject* data, const Box& nodes);

/// A port's WHOLE_EXTENT and UPDATE_EXTENT; empty if it has none.
Box WholeBox(vtkInformation* port);
Box UpdateBox(vtkInformation* port);
void SetWholeBox(vtkInformation* port, const Box& nodes);
void SetUpdateBox(vtkInformation* port, const Box& nodes);

/// Where a layer, counted from the box's first, lies in an array over `box`. `axes` are the index
/// axes along the layer's rows, along its columns and across it.
inline Layout LayerLayout(const Box& box, const std::array<int, 3>& axes, Index layer) {
  const std::array<Index, 3> strides = {1, box.columns.Size(),
                                        box.columns.Size() * box.rows.Size()};
  return {layer * strides[axes[2]], strides[axes[0]], strides[axes[1]]};
}

} // namespace hillshade
