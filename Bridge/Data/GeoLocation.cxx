#include "Bridge/Data/GeoLocation.h"

#include "Core/Geo/LocalFrame.h"

namespace hillshade {
namespace {

/// Whether a map is small enough for one place to stand for all of it.
bool IsLocal(const Ground& ground) {
  constexpr double widest = 10 * RadiansPerDegree;
  const Point2 diagonal = ground.ScaleAt(ground.map[1].Middle())
                              .OnGround({ground.map[0].Length(), ground.map[1].Length()});
  return ground.coordinates != Coordinates::Geocentric && !ground.map[0].Empty() &&
         std::hypot(diagonal[0], diagonal[1]) * std::abs(ground.metersPerHeight) <
             widest * ground.ellipsoid.radius;
}

Error NoPlaceError(const Ground& ground) {
  return Error(std::string("SunTime needs a place. ") +
               (ground.projection ? "The data's CRS gives no longitude and latitude for it."
                                  : "The data declares no CRS.") +
               " Set SunLocation to a longitude and a latitude.");
}

} // namespace

GeoLocation::GeoLocation(const Survey& survey) : grounds(survey.grounds) {
  const Ground& ground = survey.ground;
  if (ground.map[0].Empty()) {
    return;
  }
  const std::vector<Point2> center = {{ground.map[0].Middle(), ground.map[1].Middle()}};
  middle = DegreesAt(ground, center).front();
  const LocalFrame frame = LocalFramesAt(ground, center).front();
  const double longitude = middle[0] * RadiansPerDegree;
  const double latitude = middle[1] * RadiansPerDegree;
  for (int axis = 0; axis < 2 && std::isfinite(frame.steps[0] + latitude); ++axis) {
    const auto [x, y, z] = frame.axes[axis];
    axes[axis] = {y * std::cos(longitude) - x * std::sin(longitude),
                  z * std::cos(latitude) -
                      (x * std::cos(longitude) + y * std::sin(longitude)) * std::sin(latitude)};
  }
}

Point2 GeoLocation::LocationFor(const SunClock& clock) const {
  return clock.location.size() == 2 ? Point2{clock.location[0], clock.location[1]} : middle;
}

PlacedLight GeoLocation::Place(const LightSettings& settings, const SunClock& clock) const {
  PlacedLight light = {settings, {grounds.size(), nullptr}};
  if (clock.time.find_first_not_of(' ') == std::string::npos) {
    return light;
  }
  const double days = ParseTime(clock.time) + clock.hours / 24;
  const auto [longitude, latitude] = LocationFor(clock);
  if (clock.location.empty() && std::isnan(latitude)) {
    throw NoPlaceError(grounds.front());
  }
  if (!clock.location.empty() &&
      (clock.location.size() != 2 || !(std::abs(longitude) <= 360 && std::abs(latitude) <= 90))) {
    throw Error("SunLocation must be empty, or a longitude and then a latitude from -90 to 90, in "
                "degrees.");
  }
  SunPosition sun = SunAt(days, longitude, latitude);
  const double east = std::sin(sun.azimuth * RadiansPerDegree);
  const double north = std::cos(sun.azimuth * RadiansPerDegree);
  sun.azimuth =
      AnglesOf({east * axes[0][0] + north * axes[0][1], east * axes[1][0] + north * axes[1][1], 0})
          .azimuth;
  light.settings.sunAzimuth = sun.azimuth;
  light.settings.sunElevation = sun.elevation;

  if (!clock.location.empty()) {
    for (std::size_t region = 0; region < grounds.size() && CastsShadows(settings); ++region) {
      light.suns[region] = IsLocal(grounds[region])
                               ? std::make_shared<MapField>(SunsAround(grounds[region], sun))
                               : nullptr;
    }
    return light;
  }
  if (last.first != days) {
    for (std::size_t region = 0; region < grounds.size(); ++region) {
      light.suns[region] = std::make_shared<MapField>(SunsOver(grounds[region], days));
      if (!light.suns[region]->Exists()) {
        throw NoPlaceError(grounds[region]);
      }
    }
    last = {days, light.suns};
  }
  return {light.settings, last.second, true};
}

} // namespace hillshade
