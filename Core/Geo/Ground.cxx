#include "Core/Geo/Ground.h"

#include "Core/Base/Types.h"

#include <cmath>

namespace hillshade {

Ground::Ground(Coordinates chosen, const Georeference& declared, const GroundSettings& settings)
    : coordinates(chosen),
      webMercator(declared.webMercator && settings.coordinates == Coordinates::Auto),
      ellipsoid(declared.ellipsoid) {
  if (!IsGeographic() && declared.metersPerUnit > 0) {
    metersPerUnit = declared.metersPerUnit;
  }
  switch (settings.heightUnit) {
  case HeightUnit::Auto:
    metersPerHeight = declared.metersPerHeight > 0 ? declared.metersPerHeight : metersPerUnit;
    break;
  case HeightUnit::Meters:
    metersPerHeight = 1;
    break;
  case HeightUnit::Feet:
    metersPerHeight = MetersIn("ft");
    break;
  case HeightUnit::Kilometers:
    metersPerHeight = MetersIn("km");
    break;
  }
  if (settings.positiveDown) {
    metersPerHeight = -metersPerHeight;
  }
}

SlopeScale Ground::ScaleAt(double y) const {
  if (IsGeographic()) {
    constexpr double poleTolerance = 1e-5; // single-precision axes miss 90 by this much
    if (std::abs(y) > 90 - poleTolerance) {
      return {0, 0};
    }
    const double eccentricity2 = ellipsoid.flattening * (2 - ellipsoid.flattening);
    const double cosine = std::cos(y * RadiansPerDegree);
    const double w2 = 1 - eccentricity2 * (1 - cosine * cosine);
    const double primeVertical = ellipsoid.radius / std::sqrt(w2) * RadiansPerDegree;
    const double meridian = primeVertical * (1 - eccentricity2) / w2;
    return {metersPerHeight / (primeVertical * cosine), metersPerHeight / meridian};
  }
  // In Mercator, 1 / cos(latitude) is cosh(y / radius).
  const double stretch = webMercator ? std::cosh(y * metersPerUnit / ellipsoid.radius) : 1;
  const double scale = metersPerHeight / metersPerUnit * stretch;
  return {scale, scale};
}

double Ground::Lift() const {
  constexpr double metersPerDegree = 111320;
  return metersPerHeight /
         (IsGeographic() ? metersPerDegree * ellipsoid.radius / Ellipsoid().radius : metersPerUnit);
}

} // namespace hillshade
