#pragma once

#include "Core/Relief/CoarseHeights.h"
#include "Core/Relief/Neighborhood.h"

namespace hillshade {

/// Multiplies each wave in the heights by its wavenumber to the power `order`, with lengths on the
/// ground in the unit of the heights. That is a weighted sum of the heights minus their blurs, over
/// all scales; the large ones come from `coarse`. All ranks call it together; it returns false on
/// one that abandoned the work.
bool FindFractionalLaplacian(const ReliefJob& job, double order, const CoarseHeights& coarse);

/// The nodes that it reads to either side, on a level of `whole` that is `coarser` halvings up.
Index ReachOfFractionalLaplacian(const Grid& whole, int coarser, double stretch);

} // namespace hillshade
