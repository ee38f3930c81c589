#pragma once

#include "Core/Occlusion/Horizons.h"

namespace hillshade {

/// Whether each node's own rays are sampled: within a radius, or on a small grid at any.
bool IsNearSearch(const EvenHeights& relief, const HorizonSearch& search);

/// For such a search. All ranks call this together; it returns false on one that abandoned the
/// work.
bool FindNearHorizons(EvenHeights& relief, HorizonSearch search, const WantedMeans& wanted,
                      const StoreMeans& store, const Execution& execution);

} // namespace hillshade
