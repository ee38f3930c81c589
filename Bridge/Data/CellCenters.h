#pragma once

#include "Bridge/Data/Cells.h"

namespace hillshade {

/// A structured grid of the same class whose points are the cell centres of `grid`, and whose point
/// arrays are its cell arrays, not copied.
vtkSmartPointer<vtkDataSet> GridOfCellCenters(vtkDataSet* grid);

} // namespace hillshade
