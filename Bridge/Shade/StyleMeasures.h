#pragma once

#include "Bridge/Shade/Measures.h"

namespace hillshade {

/// Those that fill the tones of the light's style. Their arrays are bytes, named from MaskNames.
std::vector<Measure> MeasuresOfStyle(const LightSettings& light);

/// The nodes of a level of a file that those tones depend on to either side, through any
/// generalised heights.
Index ReachOfStyle(const LightSettings& light, HeightSource& source, int level);

} // namespace hillshade
