#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Grid/Grid.h"

namespace hillshade {

/// The nodes on either side of a cell that heights inside it depend on.
constexpr int SmoothingReach = 3;

/// The heights of `grid` at other positions along its axes, on a surface through its nodes whose
/// slopes are continuous. A height is missing where the nearest node's is, so holes do not grow.
/// `heights` receives rows of doubles if the grid's are wide, else of floats.
void SmoothHeights(const Grid& grid, const Axis& columns, const Axis& rows, void* heights,
                   const Execution& execution);

} // namespace hillshade
