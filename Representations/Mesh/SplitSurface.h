#pragma once

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

namespace hillshade {

/// A copy of `surface` in which no two cells share a point, so that each can have its own colours.
/// Its points are the corners of the vertices and then of the faces, in order.
vtkSmartPointer<vtkPolyData> SplitSurface(vtkPolyData* surface);

} // namespace hillshade
