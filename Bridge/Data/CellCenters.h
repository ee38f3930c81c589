#pragma once

#include "Bridge/Data/Cells.h"

namespace hillshade {

/// The extent of the cell centres of a grid.
Extent CenterExtent(Extent extent);

/// A structured grid of the same class whose points are the cell centres of `grid`, and whose point
/// arrays are its cell arrays, not copied.
vtkSmartPointer<vtkDataSet> GridOfCellCenters(vtkDataSet* grid);

} // namespace hillshade
