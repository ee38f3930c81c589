#pragma once

#include "Core/Settings.h"

#include <array>

namespace hillshade {

/// The slopes of a whole dataset, on the ground and before any exaggeration.
struct SlopeStatistics {
  double mean = 0;
  /// The factor k that spreads them over the grey range.
  double stretch = 1;
};

/// The settings with `Contrast` resolved: what the shading kernel needs.
struct Light {
  LightSettings settings;
  /// Multiplies p and q.
  double slopeFactor = 1;
  bool stretched = false;
  /// The unit vector toward the sun as the style sees it: east, north and up.
  std::array<float, 3> sun{};

  Light(const LightSettings& chosen, const SlopeStatistics& slopes);

  bool operator==(const Light& other) const {
    return settings == other.settings && slopeFactor == other.slopeFactor;
  }
};

/// A round exaggeration that shows clear relief: 1 for mountains, more for gentle ground.
double SuggestedExaggeration(const SlopeStatistics& slopes);

} // namespace hillshade
