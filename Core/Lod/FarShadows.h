#pragma once

#include "Core/Occlusion/Shadows.h"
#include "Core/Slopes/SlopeCursor.h"

namespace hillshade {

/// Darkens a window's `shadow`, a byte per node, by the ground outside of the window. That is known
/// only from `overview`, whose values lie within `heights`. Both grids are evenly spaced.
void AddFarShadows(const Surface& window, const Grid& overview, const Interval& heights,
                   const Sunlight& sun, std::uint8_t* shadow);

} // namespace hillshade
