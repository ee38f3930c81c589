#pragma once

#include "Bridge/Color/DerivedField.h"

// The ranges that colour maps are fitted to, where that is not simply the range of an array. All
// ranks call these together.

namespace hillshade {

/// The values at QuantileCount evenly spaced ranks.
const std::vector<double>& QuantilesOf(const DerivedField& derived);

Interval RangeToFit(const DerivedField& derived);

/// Whether `array` of the algorithm's input is a result of Terrain Attributes.
bool IsAttribute(vtkAlgorithm* consumer, const std::string& array);

Interval RangeOfAttribute(const Terrain& terrain, const ArrayChoice& attribute);

} // namespace hillshade
