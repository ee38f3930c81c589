#pragma once

#include "Bridge/Data/Terrain.h"
#include "Core/Geo/Sun.h"

namespace hillshade {

/// A light whose sun is where the clock has it.
struct PlacedLight {
  /// With the sun of the map's middle.
  LightSettings settings;
  /// For each region, the sun at each point of its curved ground; null where that is taken as flat.
  std::vector<std::shared_ptr<const MapField>> suns = {};
  /// Whether those shade the nodes too, or only cast their shadows.
  bool eachNodeHasItsOwn = false;
};

/// Where a terrain lies on the Earth, and how its map is turned.
class GeoLocation {
public:
  explicit GeoLocation(const Survey& survey);

  /// The longitude and latitude of the middle of the map, unless the clock has its own; NaN if
  /// neither is known.
  Point2 LocationFor(const SunClock& clock) const;

  /// Puts the sun where the clock has it, if the clock is set; its azimuth then counts from the
  /// map's +y. Throws if there is no location.
  PlacedLight Place(const LightSettings& settings, const SunClock& clock) const;

private:
  std::vector<Ground> grounds;
  Point2 middle = {Missing, Missing};
  /// The map's own east and north at its middle, each toward true east and true north.
  std::array<Point2, 2> axes = {{{1, 0}, {0, 1}}};
  /// A world's suns take a while to find, so the last are kept, with their time.
  mutable std::pair<double, std::vector<std::shared_ptr<const MapField>>> last = {Missing, {}};
};

} // namespace hillshade
