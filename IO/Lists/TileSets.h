#pragma once

#include "IO/Lists/Part.h"

namespace hillshade::io {

/// Makes one raster of the parts. Those on one lattice form a set. The finest set keeps its
/// values, and each other is resampled as a whole, so that its own joins do not show. Throws Error.
std::unique_ptr<Raster> JoinParts(const std::vector<Part>& parts, const Steps& steps);

} // namespace hillshade::io
