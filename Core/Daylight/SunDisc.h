#pragma once

#include "Core/Occlusion/Occlusion.h"

namespace hillshade {

/// An upright strip of the sun's disc, and its share of the whole.
struct SunStrip {
  Sunlight sun;
  double share;
};

/// Enough strips for a shadow to be soft at its sides too, but at most `most`.
std::vector<SunStrip> StripsOf(const Sunlight& sun, int most);

/// The mean of the strips' shadows. See Occlusion::Shadows.
bool CastStripShadows(Occlusion& occlusion, const std::vector<SunStrip>& strips,
                      const std::vector<std::uint8_t*>& shadows, const Communicator& ranks,
                      const Execution& execution);

} // namespace hillshade
