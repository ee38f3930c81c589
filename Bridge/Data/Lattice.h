#pragma once

#include "Bridge/Data/Block.h"

namespace hillshade {

/// The coordinates along one index axis of an image or rectilinear grid, before any rotation.
std::vector<double> CoordinatesAlong(vtkDataSet* data, int axis);

/// The layer `slice`, or the only layer, of an image or rectilinear grid, without its heights.
/// Nothing for other datasets, and for an image that is tilted against the world axes.
std::optional<Grid> LatticeOf(vtkDataSet* data, const std::optional<Slice>& slice,
                              GridOrientation& orientation, Layout& layout);

/// The points of any dataset, as an array.
vtkSmartPointer<vtkDataArray> PointsOf(vtkDataSet* data);

} // namespace hillshade
