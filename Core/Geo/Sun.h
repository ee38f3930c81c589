#pragma once

#include "Core/Geo/Ground.h"

#include <string>

namespace hillshade {

/// In degrees: clockwise from true north, and above the horizon.
struct SunPosition {
  double azimuth = 0;
  double elevation = 0;
};

/// The days since noon UTC on 1 January 2000, from ISO 8601 text such as "2026-06-21T14:30". It may
/// have seconds, and Z or an offset from UTC. Throws an Error for anything else.
double ParseTime(const std::string& text);

/// Where the sun is seen, refraction included. It is right to about 0.02 degrees from 1800 to 2200.
SunPosition SunAt(double days, double longitude, double latitude);

/// The unit vector toward the sun at each point of a map: toward the map's own east, its north, and
/// up. The ground must have a place on the Earth.
MapField SunsOver(const Ground& ground, double days);

/// The same for a map without one, whose middle sees the sun at `sun`, counted from +y.
MapField SunsAround(const Ground& ground, const SunPosition& sun);

/// The angles of a vector toward the sun: east, north and up.
SunPosition AnglesOf(const Point3& toward);

} // namespace hillshade
