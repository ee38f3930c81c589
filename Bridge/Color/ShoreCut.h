#pragma once

#include "Bridge/Color/DerivedField.h"

class vtkPolyData;

namespace hillshade {

/// A copy of a coloured surface whose faces are cut along the shore of a drape, so that no face
/// blends wet and dry. Null if there is no shore. `parts` gives the number of each one's first
/// point in the surface; a face with any other point stays whole.
vtkSmartPointer<vtkPolyData> CutAtShore(vtkPolyData* surface, const DerivedField* drape,
                                        const std::vector<std::pair<const Part*, Index>>& parts);

} // namespace hillshade
