#pragma once

#include "Representations/Grid/GridDrawing.h"

#include <vtkPolyData.h>

#include <list>

namespace hillshade {

/// What the grids draw, as triangles with coordinates in their GridTexture and a colour per point,
/// in the dataset's coordinates. It has every node, those between them under a finer drape, or
/// every second, fourth and so on if that is needed to bound its size.
vtkSmartPointer<vtkPolyData> SurfaceOf(std::list<GridDrawing>& grids);

} // namespace hillshade
