#pragma once

#include "Bridge/Shade/Measures.h"

namespace hillshade {

/// Those that fill the tones of the light's style. Their arrays are bytes, named from MaskNames.
inline std::vector<Measure> MeasuresOfStyle(const LightSettings&) {
  return {};
}

} // namespace hillshade
