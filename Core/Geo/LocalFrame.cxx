#include "Core/Geo/LocalFrame.h"

#include "Core/Geo/Globe.h"
#include "Core/Geo/MapProjection.h"
#include "Core/Geo/SpatialReference.h"
#include "Core/Grid/Vector3.h"

namespace hillshade {
namespace {

/// From the places of a point's neighbours toward -x, +x, -y and +y. Differences are taken in
/// space, where neither a pole nor the date line is special.
LocalFrame LocalFrameAmong(const Point2* degrees, double step, const Ellipsoid& ellipsoid) {
  Vector3 up;
  std::array<Vector3, 2> along;
  for (int k = 0; k < 4; ++k) {
    const auto [longitude, latitude] = degrees[k];
    up = up + OnGlobe({1, 0}, longitude, latitude, 0);
    along[k / 2] = along[k / 2] + Vector3(OnGlobe(ellipsoid, longitude, latitude, 0)) *
                                      ((k % 2 == 0 ? -0.5 : 0.5) / step);
  }
  const Vector3 north = along[1].Unit();
  const double shear = along[0].Dot(north);
  const Vector3 east = along[0] - north * shear;
  return {{east.Unit(), north, up.Unit()}, {east.Length(), along[1].Length(), shear}};
}

} // namespace

double CrsUnitsPerUnitOf(const Ground& ground) {
  const bool projected = ground.projection && !ground.IsGeographic();
  return projected ? UnitRatio(ground.metersPerUnit, ground.projection->unit) : 1;
}

std::vector<Point2> DegreesAt(const Ground& ground, std::vector<Point2> points) {
  if (!ground.projection) {
    const bool known = ground.coordinates != Coordinates::Cartesian;
    return known ? points : std::vector<Point2>(points.size(), {Missing, Missing});
  }
  const double factor = CrsUnitsPerUnitOf(ground);
  for (Point2& point : points) {
    point = {point[0] * factor, point[1] * factor};
  }
  ground.projection->ToDegrees(points);
  return points;
}

std::vector<LocalFrame> LocalFramesAt(const Ground& ground, const std::vector<Point2>& points) {
  constexpr double radians = 1e-5;
  const bool angular = ground.coordinates != Coordinates::Cartesian;
  const double step = radians * (angular ? 1 / (RadiansPerDegree * ground.degreesPerUnit)
                                         : ground.ellipsoid.radius / ground.metersPerUnit);
  const double highest = angular ? 90 / ground.degreesPerUnit - 2 * step : Infinity;
  std::vector<Point2> around;
  for (const Point2& point : points) {
    const double x = point[0];
    const double y = std::clamp(point[1], -highest, highest);
    around.insert(around.end(), {{x - step, y}, {x + step, y}, {x, y - step}, {x, y + step}});
  }
  around = DegreesAt(ground, std::move(around));
  const Ellipsoid& ellipsoid = ground.projection ? ground.projection->ellipsoid : ground.ellipsoid;
  std::vector<LocalFrame> frames(points.size());
  for (std::size_t k = 0; k < points.size(); ++k) {
    frames[k] = LocalFrameAmong(&around[4 * k], step, ellipsoid);
  }
  return frames;
}

} // namespace hillshade
