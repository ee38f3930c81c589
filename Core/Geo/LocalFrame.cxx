#include "Core/Geo/LocalFrame.h"

#include "Core/Geo/MapProjection.h"

namespace hillshade {
namespace {

/// a + factor * b
Point3 Sum(const Point3& a, double factor, const Point3& b) {
  return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
}

double LengthOf(const Point3& a) {
  return std::sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2]);
}

/// From the places of a point's neighbours toward -x, +x, -y and +y. Differences are taken in
/// space, where neither a pole nor the date line is special.
LocalFrame LocalFrameAmong(const Point2* degrees, double step, const Ellipsoid& ellipsoid) {
  const double eccentricity2 = ellipsoid.flattening * (2 - ellipsoid.flattening);
  Point3 up{};
  std::array<Point3, 2> along{};
  for (int k = 0; k < 4; ++k) {
    const double longitude = degrees[k][0] * RadiansPerDegree;
    const double latitude = degrees[k][1] * RadiansPerDegree;
    Point3 normal = {std::cos(latitude) * std::cos(longitude),
                     std::cos(latitude) * std::sin(longitude), std::sin(latitude)};
    up = Sum(up, 1, normal);
    const double primeVertical =
        ellipsoid.radius / std::sqrt(1 - eccentricity2 * normal[2] * normal[2]);
    normal[2] *= 1 - eccentricity2;
    along[k / 2] = Sum(along[k / 2], (k % 2 == 0 ? -0.5 : 0.5) * primeVertical / step, normal);
  }
  const auto unit = [](const Point3& vector) { return Sum({}, 1 / LengthOf(vector), vector); };
  const Point3 north = unit(along[1]);
  const double shear = along[0][0] * north[0] + along[0][1] * north[1] + along[0][2] * north[2];
  const Point3 east = Sum(along[0], -shear, north);
  return {{unit(east), north, unit(up)}, {LengthOf(east), LengthOf(along[1]), shear}};
}

} // namespace

std::vector<Point2> DegreesAt(const Ground& ground, std::vector<Point2> points) {
  if (!ground.projection) {
    const bool known = ground.coordinates != Coordinates::Cartesian;
    return known ? points : std::vector<Point2>(points.size(), {Missing, Missing});
  }
  // A netCDF file may have axes in km under a CRS in metres.
  const double factor = ground.IsGeographic() ? 1 : ground.metersPerUnit / ground.projection->unit;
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
