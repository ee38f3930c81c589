#pragma once

#include "Bridge/Shade/Measures.h"
#include "Core/Daylight/LightField.h"

namespace hillshade {

/// Shadows and the near sky. `terrain` may be null if the source has a lattice. Collective.
std::vector<Measure> MeasuresOfDaylight(const PlacedLight& placed, HeightSource& source,
                                        const Terrain* terrain);

/// Makes the pass over a source with a lattice that SurroundingsOf would make. Collective.
void SampleSurroundings(HeightSource& source);

/// The surroundings in each region of all the ground that `terrain` is part of; null where that has
/// no area. All ranks call it together.
std::vector<std::shared_ptr<const LightField>>
SurroundingsOf(const Terrain& terrain, const PlacedLight& placed, const Light& common);

} // namespace hillshade
