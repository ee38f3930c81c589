#pragma once

#include <vtkDataSet.h>
#include <vtkSmartPointer.h>

namespace hillshade {

/// A copy of the AMR block `box`, whose cells have the point arrays of `centers`, its grid of cell
/// centres. A block must keep the size that its set records, so that grid cannot take its place.
/// Colours and texture coordinates are averaged to the points too, where displays look for them.
/// A blanked block has its cells' colours in its field data.
vtkSmartPointer<vtkDataSet> WithResultsOnCells(vtkDataSet* box, vtkDataSet* centers);

} // namespace hillshade
