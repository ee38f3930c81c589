#pragma once

#include "Core/Geo/Sun.h"
#include "Core/Occlusion/Bands.h"
#include "Core/Occlusion/Shadows.h"
#include "Core/Occlusion/Sweep.h"

namespace hillshade {

/// The share of a disc that lies below a chord at this height, in radii.
inline double ShareBelowChord(double chord) {
  if (std::abs(chord) < 1) {
    return (std::acos(-chord) + chord * std::sqrt(1 - chord * chord)) / Pi;
  }
  return chord > 0 ? 1 : 0;
}

/// The tangent of an elevation in degrees, which is kept above `lowest` and off the zenith.
inline double RiseAt(double elevation, double lowest = -45) {
  return std::tan(std::clamp(elevation, lowest, 89.9999) * RadiansPerDegree);
}

/// The sun from place to place, and what the planet's curve does to its shadows. With one sun the
/// ground is flat. Lengths are in units of height, and angles in degrees.
class LocalSun {
public:
  LocalSun(const Sunlight& light, const Ground& metric, const Interval& range);

  SunPosition At(const Point2& point) const;

  /// The longest shadow within `distance` of a point with this sun.
  double LongestShadow(const SunPosition& here, double distance) const;

  /// For bands in which shadows are off by `tolerance` of their length, or a tenth of `cell`. Empty
  /// with one sun.
  Misfit MisfitFor(double tolerance, double cell) const;

  /// Bends the ground away from the plane that touches a band's middle. It also tilts it, so that
  /// the sun `here` stands at `elevation`.
  Curve CurveOf(const Band& band, const Rays& rays, const SunPosition& here,
                double elevation) const;

  /// Adds the shadow of the planet itself, whose surface beyond the data is at the lowest height.
  void AddNight(const Band& band, const Grid& lattice, const Box& bounds,
                const PieceWithHalo& piece, std::uint8_t* shadows, int threads) const;

private:
  /// Whether not even the highest summit within `distance` would see the sun.
  bool IsNight(const SunPosition& here, double distance) const;

  const Sunlight& sun;
  const Ground& ground;
  Interval heights;
  double radius;
  /// Exaggerated.
  double relief;
  /// The tangent of the angle by which the highest summit sees the horizon below level.
  double dip;
};

} // namespace hillshade
