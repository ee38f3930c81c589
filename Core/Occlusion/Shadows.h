#pragma once

#include "Core/Occlusion/EvenHeights.h"

namespace hillshade {

/// What decides the shadows. Angles are in degrees.
struct Sunlight {
  double azimuth = 0;
  double elevation = 0;
  /// The sun's angular width.
  double softness = 0;
  double exaggeration = 1;
  /// The sun at each point of a curved planet, in place of the two angles. Null for flat ground.
  std::shared_ptr<const MapField> suns = nullptr;
  /// Moves the sun sideways by this angle.
  double aside = 0;
};

inline Sunlight SunlightOf(const LightSettings& light) {
  return {light.sunAzimuth, light.sunElevation, light.shadowSoftness, light.verticalExaggeration};
}

/// The rows of a lattice that can shade a node, counted from its own.
Range RowsThatShade(const Grid& lattice, const Ground& ground, const Interval& heights,
                    const Sunlight& sun);

/// Fills a byte per node of each of this rank's pieces: 0 in full sun, 255 in full shadow. All
/// ranks call this together; it returns false on one that abandoned the work.
bool CastShadows(EvenHeights& relief, const Sunlight& sun,
                 const std::vector<std::uint8_t*>& shadows, const Execution& execution);

} // namespace hillshade
