#pragma once

#include "vtkHillshadeProxiesModule.h"

#include <vector>

namespace hillshade {

struct DataSummary;

/// The control points (x, red, green, blue) of the preset that suits the data, over its range.
std::vector<double> PresetFor(const DataSummary& data, bool positiveDown);

/// The control points of the presets that have a hinge.
std::vector<std::vector<double>> HingedPresets();

/// Adds the presets to ParaView's list, and starts watching its colour maps.
VTKHILLSHADEPROXIES_EXPORT void RegisterPresets();

} // namespace hillshade
