#pragma once

#include "Core/Grid/Box.h"

namespace hillshade {

/// For each axis, the signed steps from a piece's first and last node to the nodes of pieces that
/// start just beyond them; 0 where there is no such gap.
using Gaps = std::array<std::array<double, 2>, 2>;

/// The former name of a Box of one layer.
using Rect = Box;

} // namespace hillshade
