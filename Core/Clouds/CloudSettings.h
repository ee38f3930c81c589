#pragma once

#include "Core/Grid/Grid.h"
#include "Core/Settings/Settings.h"

namespace hillshade::clouds {

constexpr bool MovesWithTime(LightSource source) {
  return source >= LightSource::Orbit;
}

constexpr bool FollowsView(LightSource source) {
  return source != LightSource::Sun && !MovesWithTime(source);
}

constexpr int MostLamps = 32;

/// The properties of PointCloudLighting.
struct CloudSettings : CloudLightSettings {
  /// The sun's angles, Ambient and the highlight, which mean what they do for terrain.
  LightSettings light;
  std::vector<Point3> lightPositions;

  /// Throws an Error naming the first of the vectors that is out of range.
  void Validate() const;
};

} // namespace hillshade::clouds
