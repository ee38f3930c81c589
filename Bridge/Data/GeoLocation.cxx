#include "Bridge/Data/GeoLocation.h"

namespace hillshade {

GeoLocation::GeoLocation(const Crs& crs, const Survey& survey) {
  const Point2 center = {survey.map[0].Middle(), survey.map[1].Middle()};
  if (survey.frame.globe) {
    unknownBecause = "A globe has no one place.";
  } else if (survey.ground.IsGeographic()) {
    middle = center;
  } else if (!crs.wkt.empty() || !crs.proj.empty()) {
    const double step = 10 / survey.ground.metersPerUnit;
    std::vector<Point2> points = {
        center, {center[0] + step, center[1]}, {center[0], center[1] + step}};
    unknownBecause = "The data's CRS gives no longitude and latitude for it.";
    try {
      const Reprojection toDegrees = ReprojectionBetween(crs, {"", "", "", true});
      if (!toDegrees) {
        return;
      }
      toDegrees()(points);
    } catch (const Error&) {
      return;
    }
    const auto onGround = [&](const Point2& point) {
      const SlopeScale perMeter =
          Ground(Coordinates::Geographic, survey.declared, {}).ScaleAt(points[0][1]);
      return Point2{std::remainder(point[0] - points[0][0], 360) / perMeter.east,
                    (point[1] - points[0][1]) / perMeter.north};
    };
    const Point2 x = onGround(points[1]);
    const Point2 y = onGround(points[2]);
    const double area = x[0] * y[1] - x[1] * y[0];
    if (std::isnormal(area)) {
      middle = points[0];
      east = {y[1] / area, -x[1] / area};
      north = {-y[0] / area, x[0] / area};
    }
  }
}

Point2 GeoLocation::LocationFor(const SunClock& clock) const {
  return clock.location.size() == 2 ? Point2{clock.location[0], clock.location[1]} : middle;
}

LightSettings GeoLocation::Place(LightSettings settings, const SunClock& clock) const {
  if (clock.time.find_first_not_of(' ') == std::string::npos) {
    return settings;
  }
  const double days = ParseTime(clock.time) + clock.hours / 24;
  const auto [longitude, latitude] = LocationFor(clock);
  if (clock.location.empty() && std::isnan(latitude)) {
    throw Error("SunTime needs a place. " + unknownBecause +
                " Set SunLocation to a longitude and a latitude.");
  }
  if (!clock.location.empty() &&
      (clock.location.size() != 2 || !(std::abs(longitude) <= 360 && std::abs(latitude) <= 90))) {
    throw Error("SunLocation must be empty, or a longitude and then a latitude from -90 to 90, in "
                "degrees.");
  }
  const SunPosition sun = SunAt(days, longitude, latitude);
  const double sine = std::sin(sun.azimuth * RadiansPerDegree);
  const double cosine = std::cos(sun.azimuth * RadiansPerDegree);
  const double azimuth =
      std::atan2(sine * east[0] + cosine * north[0], sine * east[1] + cosine * north[1]);
  settings.sunAzimuth = std::fmod(azimuth / RadiansPerDegree + 360, 360);
  settings.sunElevation = sun.elevation;
  return settings;
}

} // namespace hillshade
