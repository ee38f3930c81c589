#pragma once

#include "Core/Settings/Settings.h"
#include "Core/Slopes/SlopeMoments.h"

#include <array>
#include <memory>

namespace hillshade {

/// The slopes of a whole dataset, on the ground and before any exaggeration.
struct SlopeStatistics {
  double mean = 0;
  /// The factor k that spreads them over the grey range.
  double stretch = 1;
  /// Over every node; found only for a style that needs them.
  SlopeMoments moments = {};
};

/// What the ground around each node of one dataset does to its light, from 0 to 255 and in the
/// nodes' order. All are padded like Buffers, and are null if not wanted.
struct LightMasks {
  static constexpr int Count = 6;

  const std::uint8_t* shadow = nullptr;
  /// 1 - sky view; for Daylight, 1 - sky light.
  const std::uint8_t* hiddenSky = nullptr;
  /// The measures that a style shows. Coarse levels take their means.
  std::array<const std::uint8_t*, Count - 2> tones = {};
  /// Differs whenever the values of any but the shadow do.
  std::uint64_t version = 0;

  const std::uint8_t*& operator[](int mask) {
    return mask == 0 ? shadow : mask == 1 ? hiddenSky : tones[mask - 2];
  }

  /// Replaces each mask that is there by `replace(bytes, its number)`.
  template <class Replace>
  LightMasks Mapped(Replace replace) const {
    LightMasks masks = *this;
    for (int mask = 0; mask < Count; ++mask) {
      masks[mask] = masks[mask] ? replace(masks[mask], mask) : nullptr;
    }
    return masks;
  }

  template <class Visitor>
  void ForEach(Visitor visit) const {
    Mapped([&](const std::uint8_t* bytes, int) {
      visit(bytes);
      return bytes;
    });
  }

  explicit operator bool() const { return shadow || hiddenSky || tones[0]; }
  LightMasks From(Index node) const {
    return Mapped([node](const std::uint8_t* bytes, int) { return bytes + node; });
  }
};

/// What the standard score of the slope toward any azimuth follows from. `scale` turns the level
/// parts of normals into a unit in which their two variances add up to 1; it is 0 on a plane.
struct SlopeSpread {
  float scale = 0;
  /// The means.
  float east = 0;
  float north = 0;
  float eastVariance = 0;
  float covariance = 0;
};

class LightField;
class MapField;
struct Surface;

/// The settings with `Contrast` resolved: the plain numbers that the shading kernels copy.
struct LightTerms {
  LightSettings settings;
  /// Multiplies p and q.
  double slopeFactor = 1;
  bool stretched = false;
  /// The unit vector toward the sun as the style sees it: east, north and up.
  std::array<float, 3> sun{};
  /// The horizontal unit vector toward the sun, and the length of `sun`'s horizontal part.
  std::array<float, 2> bearing{};
  float level = 0;
  /// For Linear and Grdgradient: the factor and the offset of the sun-facing slope.
  std::array<float, 2> ramp{};
  /// For nodes with suns of their own: `ramp` for Grdgradient, and the sines of the elevations
  /// between which day turns into night.
  SlopeSpread spread;
  std::array<float, 2> dusk{};
  /// For Daylight: what the sun's and the sky's colours add to each channel's factor of 1.
  std::array<std::array<float, 3>, 2> tints{};
};

struct Light : LightTerms {
  /// The unit vector toward each node's own sun, if it has one. The settings then hold the sun of
  /// the map's middle.
  std::shared_ptr<const MapField> suns;
  /// For Daylight. It may be null, and follows from the settings.
  std::shared_ptr<const LightField> surroundings;
  /// Left out of ==, because on one terrain equal settings give equal masks.
  LightMasks masks;
  /// The smoothed grid whose slopes are shaded, with the same nodes and holes; null without
  /// Generalization. Left out of == likewise.
  const Surface* generalized = nullptr;
  /// The same for a mesh: its slopes toward east and north.
  std::array<const float*, 2> generalizedSlopes{};

  Light(const LightSettings& chosen, const SlopeStatistics& slopes);

  bool operator==(const Light& other) const {
    return settings == other.settings && slopeFactor == other.slopeFactor && !suns == !other.suns;
  }
};

inline bool CastsShadows(const LightSettings& settings) {
  return settings.castShadows || settings.style == Style::Daylight;
}

/// A round exaggeration that shows clear relief: 1 for mountains, more for gentle ground.
double SuggestedExaggeration(const SlopeStatistics& slopes);

} // namespace hillshade
