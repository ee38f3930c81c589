#pragma once

#include "Core/Grid.h"
#include "Core/Settings.h"

namespace hillshade::clouds {

// The numbers of these enumerations are stored in state files.
enum class Source { Sun, Camera, Pointer, Selection, Orbit, Drift, Bounce };
enum class Mood { Neutral, Warm, Cool, Mixed };
enum class NormalsFrom { Auto, Data, Estimated, Outward };

constexpr bool MovesWithTime(Source source) {
  return source >= Source::Orbit;
}

constexpr bool FollowsView(Source source) {
  return source != Source::Sun && !MovesWithTime(source);
}

constexpr int MostLamps = 32;

/// The properties of PointCloudLighting.
struct CloudSettings {
  /// The sun's angles, Ambient and the highlight, which mean what they do for terrain.
  LightSettings light;

  Source source = Source::Sun;
  Mood mood = Mood::Neutral;
  NormalsFrom normals = NormalsFrom::Auto;
  double softness = 0.2;
  double falloff = 0.5;
  double spotSize = 0.25;
  double standoff = 0.15;
  double orbitRadius = 1.5;
  int lightCount = 2;
  double speed = 1;
  bool castShadows = false;
  double shadowDensity = 1;
  double pointRadius = 0;

  std::vector<Point3> lightPositions;
  Point3 lightDirection = {0, 0, -1};
  /// Zero if no view is known.
  Point3 viewDirection{};

  /// Sets a single-valued property outside `light` by its public name.
  void Set(std::string_view name, double value);
  /// Throws an Error naming the first of those, or of the vectors, that is out of range.
  void Validate() const;
};

} // namespace hillshade::clouds
