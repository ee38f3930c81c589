#include "Core/Geo/SkyDome.h"

#include "Core/Grid/Vector3.h"

namespace hillshade {
namespace {

Vector3 TowardViewer(const SkyDome& dome) {
  return Vector3(dome.right).Cross(dome.top);
}

/// What lies below the horizon is raised to it.
SkyPoint SkyPointAt(const SkyDome& dome, const Point2& screen, double depth) {
  const Point3 viewer = TowardViewer(dome);
  Point3 ray;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    ray[axis] = screen[0] * dome.right[axis] + screen[1] * dome.top[axis] + depth * viewer[axis];
  }
  return {AzimuthOf(ray[0], ray[1]),
          std::atan2(std::max(ray[2], 0.0), std::hypot(ray[0], ray[1])) / RadiansPerDegree};
}

} // namespace

double WrapAzimuth(double azimuth) {
  return std::fmod(std::fmod(azimuth, 360) + 360, 360);
}

double AzimuthOf(double east, double north) {
  return WrapAzimuth(std::atan2(east, north) / RadiansPerDegree);
}

Point3 SkyDome::Project(const SkyPoint& point) const {
  const double azimuth = point.azimuth * RadiansPerDegree;
  const double elevation = point.elevation * RadiansPerDegree;
  const Vector3 ray = {std::sin(azimuth) * std::cos(elevation),
                       std::cos(azimuth) * std::cos(elevation), std::sin(elevation)};
  return {ray.Dot(right), ray.Dot(top), ray.Dot(TowardViewer(*this))};
}

SkyPoint SkyDome::Pick(const Point2& screen, const SkyPoint& previous) const {
  const double depth = std::sqrt(std::max(1 - screen[0] * screen[0] - screen[1] * screen[1], 0.0));
  const Point3 before = Project(previous);
  const auto cost = [&](const SkyPoint& point) {
    constexpr double costOfChangingSides = 0.01;
    const Point3 drawn = Project(point);
    return std::hypot(drawn[0] - screen[0], drawn[1] - screen[1]) +
           costOfChangingSides * std::abs(drawn[2] - before[2]);
  };
  const SkyPoint nearSide = SkyPointAt(*this, screen, depth);
  const SkyPoint farSide = SkyPointAt(*this, screen, -depth);
  return cost(nearSide) <= cost(farSide) ? nearSide : farSide;
}

double SkyDome::UpperLeftAzimuth() const {
  // The screen is tipped flat onto the ground by the shortest turn, which is well defined at any
  // tilt and roll.
  const Point3 viewer = TowardViewer(*this);
  const double side = viewer[2] < -1e-9 ? -1 : 1;
  const double tip = side * (top[2] - right[2]) / (1 + side * viewer[2]);
  return AzimuthOf(top[0] - right[0] - tip * viewer[0], top[1] - right[1] - tip * viewer[1]);
}

} // namespace hillshade
