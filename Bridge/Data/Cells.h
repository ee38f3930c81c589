#pragma once

#include "Bridge/Data/Extents.h"

#include <vtkDataArray.h>
#include <vtkDataSet.h>
#include <vtkSmartPointer.h>

#include <array>
#include <functional>
#include <optional>

namespace hillshade {

/// Being replaced by Box: see Extents.h.
using Extent = std::array<int, 6>;

/// Of an image, a rectilinear grid or a curvilinear grid.
std::optional<Extent> ExtentOf(vtkDataObject* data);

inline Index NodesAlong(const Extent& extent, std::size_t axis) {
  return Index{extent[2 * axis + 1]} - extent[2 * axis] + 1;
}

inline bool IsVolume(const Extent& extent) {
  return NodesAlong(extent, 0) > 1 && NodesAlong(extent, 1) > 1 && NodesAlong(extent, 2) > 1;
}

/// Where layer number `layer` lies in an array over `extent`. `axes` are the index axes along its
/// rows, along its columns and across it.
inline Layout LayerLayout(const Extent& extent, const std::array<int, 3>& axes, Index layer) {
  const std::array<Index, 3> strides = {1, NodesAlong(extent, 0),
                                        NodesAlong(extent, 0) * NodesAlong(extent, 1)};
  return {layer * strides[axes[2]], strides[axes[0]], strides[axes[1]]};
}

using CellVisitor = std::function<void(Index cell, int type, const Index* points, Index count)>;

/// Reads the connectivity directly, since a VTK call per cell costs more than all the shading.
/// The cells of a structured grid come as VTK_PIXEL or VTK_VOXEL.
void ForEachCell(vtkDataSet* data, const CellVisitor& visit);

/// Visits the polygons of the two-dimensional cells, with their corners in order around them.
void ForEachFace(vtkDataSet* data,
                 const std::function<void(Index cell, const Index* corners, Index count)>& visit);

/// Means of a cell field at the points, or the reverse, leaving out missing values.
vtkSmartPointer<vtkDataArray> Average(vtkDataSet* data, const Field& field, bool toPoints);

/// The point flags of `data`, with HIDDENPOINT also on the points whose cells are all hidden.
/// Null if nothing is hidden.
vtkSmartPointer<vtkDataArray> HiddenPoints(vtkDataSet* data);

/// Numbers that change with the points, the cells or the flags of `data`, but not with its values.
std::vector<vtkMTimeType> GeometryTimes(vtkDataSet* data);

} // namespace hillshade
