#pragma once

#include "Bridge/Data/Terrain.h"

namespace hillshade {

/// A paint with a copy of those of the values, in that order.
Paint Picked(const Paint& paint, const std::vector<Index>& ids);

/// Shades some nodes of a mesh. `picked` has a value for each. Empty if abandoned.
std::vector<Rgba> BakeNodes(const Terrain& terrain, const Part& part,
                            const std::vector<Index>& nodes, const Paint& picked,
                            const Light& light, const Execution& execution = {});

} // namespace hillshade
