#pragma once

#include <vector>

class vtkSMProxy;

namespace hillshade {

/// Makes a colour map one of categories, and gives those of these lidar classes that it lacks their
/// names and colours. The user's edits stay.
void NameClasses(vtkSMProxy* map, const std::vector<double>& classes);

} // namespace hillshade
