#pragma once

#include "Core/Mesh/Polygons.h"

class vtkDataSet;

namespace hillshade {

/// The faces that ForEachFace visits. Where the cells are plain polygons, this is a view of their
/// own arrays, and `data` must outlive it.
Polygons PolygonsOf(vtkDataSet* data);

} // namespace hillshade
