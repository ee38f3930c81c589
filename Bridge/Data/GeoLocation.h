#pragma once

#include "Bridge/Data/Terrain.h"
#include "Bridge/Drape/Reprojection.h"
#include "Core/Geo/Sun.h"

namespace hillshade {

/// Where a terrain lies on the Earth, and how its map is turned.
class GeoLocation {
public:
  GeoLocation(const Crs& crs, const Survey& survey);

  /// The longitude and latitude of the middle of the map, unless the clock has its own; NaN if
  /// neither is known.
  Point2 LocationFor(const SunClock& clock) const;

  /// Puts the sun where the clock has it, if the clock is set; its azimuth then counts from the
  /// map's +y. Throws if there is no location.
  LightSettings Place(LightSettings settings, const SunClock& clock) const;

private:
  Point2 middle = {Missing, Missing};
  /// The map's directions of a like step toward true east and true north.
  Point2 east = {1, 0};
  Point2 north = {0, 1};
  std::string unknownBecause = "The data declares no CRS.";
};

} // namespace hillshade
