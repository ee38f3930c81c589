#pragma once

#include "Core/Geo/Georeference.h"
#include "Core/Grid/Grid.h"

namespace hillshade {

/// Geocentric metres, with x toward longitude 0 and z north, of a place in degrees. `height` is in
/// metres along the ellipsoid's normal.
inline Point3 OnGlobe(const Ellipsoid& ellipsoid, double longitude, double latitude,
                      double height) {
  const double eccentricity2 = ellipsoid.flattening * (2 - ellipsoid.flattening);
  const double sine = std::sin(latitude * RadiansPerDegree);
  const double primeVertical = ellipsoid.radius / std::sqrt(1 - eccentricity2 * sine * sine);
  const double fromAxis = (primeVertical + height) * std::cos(latitude * RadiansPerDegree);
  return {fromAxis * std::cos(longitude * RadiansPerDegree),
          fromAxis * std::sin(longitude * RadiansPerDegree),
          (primeVertical * (1 - eccentricity2) + height) * sine};
}

} // namespace hillshade
