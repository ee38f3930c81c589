#pragma once

#include "Bridge/Data/Block.h"

namespace hillshade {

/// A structured grid of the same class whose points are the cell centres of `grid`, and whose point
/// arrays are its cell arrays, not copied.
vtkSmartPointer<vtkDataSet> GridOfCellCenters(vtkDataSet* grid);

/// Whether a block's nodes are the centres of cells, in this input or before a filter.
bool HoldsCells(const Block& block);

/// The points of those cells' corners; null if a filter has dropped them.
vtkSmartPointer<vtkDataArray> CellCornersOf(const Block& block);

/// Notes in the field data of `output`, which has the block's nodes, that these are cells. It
/// counts for as long as no later filter moves or cuts these.
void RememberCells(const Block& block, vtkDataSet* output);

} // namespace hillshade
