#include "Core/Geo/Sun.h"

#include "Core/Base/Regex.h"
#include "Core/Geo/LocalFrame.h"
#include "Core/Geo/SkyDome.h"
#include "Core/Grid/Vector3.h"

namespace hillshade {
namespace {

double Sine(double degrees) {
  return std::sin(degrees * RadiansPerDegree);
}

double Cosine(double degrees) {
  return std::cos(degrees * RadiansPerDegree);
}

/// In the Gregorian calendar. Years start in March here, so that the leap day comes last.
int DayNumber(int year, int month, int day) {
  const int years = year + 400 - (month < 3 ? 1 : 0);
  return 365 * years + years / 4 - years / 100 + years / 400 + (153 * ((month + 9) % 12) + 2) / 5 +
         day;
}

/// The unit vector toward the sun, where z is the Earth's axis and x points to longitude 0. These
/// are the low-precision solar coordinates of Meeus, Astronomical Algorithms.
Point3 SunInSpace(double days) {
  const double centuries = days / 36525;
  const double anomaly = 357.52911 + 35999.05029 * centuries;
  const double moonNode = 125.04 - 1934.136 * centuries;
  const double ecliptic = 280.46646 + (36000.76983 + 0.0003032 * centuries) * centuries +
                          (1.914602 - 0.004817 * centuries) * Sine(anomaly) +
                          0.019993 * Sine(2 * anomaly) - 0.00569 - 0.00478 * Sine(moonNode);
  const double obliquity = 23.439291 - 0.0130042 * centuries + 0.00256 * Cosine(moonNode);
  const double sidereal = 280.46061837 + 360.98564736629 * days;
  // Toward the equinox, and a quarter turn on.
  const double x = Cosine(ecliptic);
  const double y = Sine(ecliptic) * Cosine(obliquity);
  return {x * Cosine(sidereal) + y * Sine(sidereal), y * Cosine(sidereal) - x * Sine(sidereal),
          Sine(ecliptic) * Sine(obliquity)};
}

/// The true elevation at which the last of the sun is seen.
constexpr double Sunset = -0.8333;

/// Saemundsson's, in a standard atmosphere.
double Refraction(double elevation) {
  return std::max(0.0,
                  1.02 / 60 / std::tan((elevation + 10.3 / (elevation + 5.11)) * RadiansPerDegree));
}

Point3 DirectionOf(const SunPosition& sun) {
  return {Sine(sun.azimuth) * Cosine(sun.elevation), Cosine(sun.azimuth) * Cosine(sun.elevation),
          Sine(sun.elevation)};
}

double PeriodOf(const Ground& ground) {
  return ground.coordinates == Coordinates::Cartesian ? 0 : 360 / ground.degreesPerUnit;
}

} // namespace

double ParseTime(const std::string& text) {
  constexpr const char* form =
      R"(^\s*(\d{4})-(\d\d)-(\d\d)[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.\d*)?)?\s*(?:Z|UTC|([+-])(\d\d):?(\d\d)?)?\s*$)";
  constexpr std::size_t longest = 64;
  const std::vector<std::string> parts = Search(text.size() > longest ? "" : text, form);
  if (parts.empty()) {
    throw Error("SunTime is '" + text.substr(0, longest) +
                "'. Give a date and a time in UTC, such as 2026-06-21T14:30, or empty it.");
  }
  const auto number = [&](int part) { return parts[part].empty() ? 0 : std::stoi(parts[part]); };
  const int month = number(2);
  const int day = DayNumber(number(1), month, number(3));
  if (month < 1 || month > 12 || number(3) < 1 ||
      day >= DayNumber(number(1) + month / 12, month % 12 + 1, 1) || number(4) > 23 ||
      number(5) > 59 || number(6) > 60 || number(8) > 14 || number(9) > 59) {
    throw Error("SunTime is '" + text + "', which is not in the calendar or on the clock.");
  }
  const double offset = (parts[7] == "-" ? -1 : 1) * (number(8) + number(9) / 60.0);
  const double hours = number(4) + number(5) / 60.0 + number(6) / 3600.0 - offset;
  return day - DayNumber(2000, 1, 1) + (hours - 12) / 24;
}

SunPosition AnglesOf(const Point3& toward) {
  return {AzimuthOf(toward[0], toward[1]),
          std::atan2(toward[2], std::hypot(toward[0], toward[1])) / RadiansPerDegree};
}

SunPosition SunAt(double days, double longitude, double latitude) {
  const auto [x, y, pole] = SunInSpace(days);
  const double meridian = x * Cosine(longitude) + y * Sine(longitude);
  SunPosition sun = AnglesOf({y * Cosine(longitude) - x * Sine(longitude),
                              pole * Cosine(latitude) - meridian * Sine(latitude),
                              pole * Sine(latitude) + meridian * Cosine(latitude)});
  sun.elevation += sun.elevation < Sunset ? 0 : Refraction(sun.elevation);
  return sun;
}

MapField SunsOver(const Ground& ground, double days) {
  const Point3 inSpace = SunInSpace(days);
  const auto sample = [&](const std::vector<Point2>& points) {
    std::vector<Point3> suns;
    for (const LocalFrame& frame : LocalFramesAt(ground, points)) {
      const auto along = [&](int axis) { return Vector3(inSpace).Dot(frame.axes[axis]); };
      SunPosition sun = AnglesOf({along(0), along(1), along(2)});
      // Summits see the sun after it has set below them, and still through the air.
      sun.elevation += Refraction(std::max(sun.elevation, Sunset)) *
                       (sun.elevation < 0 ? Cosine(sun.elevation) : 1);
      suns.push_back(DirectionOf(sun));
    }
    return suns;
  };
  return {ground.map, sample, PeriodOf(ground)};
}

MapField SunsAround(const Ground& ground, const SunPosition& sun) {
  const Point2 middle = {ground.map[0].Middle(), ground.map[1].Middle()};
  const SlopeScale scale = ground.ScaleAt(middle);
  const double radians = std::abs(ground.metersPerHeight) / ground.ellipsoid.radius;
  const Point3 toward = DirectionOf(sun);
  const auto sample = [&](const std::vector<Point2>& points) {
    std::vector<Point3> suns;
    for (const Point2& point : points) {
      const auto [east, north] =
          scale.OnGround({(point[0] - middle[0]) * radians, (point[1] - middle[1]) * radians});
      suns.push_back(
          DirectionOf(AnglesOf({toward[0] - east * toward[2], toward[1] - north * toward[2],
                                toward[2] + east * toward[0] + north * toward[1]})));
    }
    return suns;
  };
  return {ground.map, sample, PeriodOf(ground)};
}

} // namespace hillshade
