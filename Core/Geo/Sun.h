#pragma once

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

} // namespace hillshade
