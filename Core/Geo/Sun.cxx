#include "Core/Geo/Sun.h"

#include "Core/Base/Regex.h"
#include "Core/Base/Types.h"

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

// The low-precision solar coordinates of Meeus, Astronomical Algorithms.
SunPosition SunAt(double days, double longitude, double latitude) {
  const double centuries = days / 36525;
  const double anomaly = 357.52911 + 35999.05029 * centuries;
  const double moonNode = 125.04 - 1934.136 * centuries;
  const double ecliptic = 280.46646 + (36000.76983 + 0.0003032 * centuries) * centuries +
                          (1.914602 - 0.004817 * centuries) * Sine(anomaly) +
                          0.019993 * Sine(2 * anomaly) - 0.00569 - 0.00478 * Sine(moonNode);
  const double obliquity = 23.439291 - 0.0130042 * centuries + 0.00256 * Cosine(moonNode);
  const double sidereal = 280.46061837 + 360.98564736629 * days + longitude;

  // The sun's direction toward the equinox and a quarter turn on, then toward the meridian.
  const double x = Cosine(ecliptic);
  const double y = Sine(ecliptic) * Cosine(obliquity);
  const double pole = Sine(ecliptic) * Sine(obliquity);
  const double meridian = x * Cosine(sidereal) + y * Sine(sidereal);
  const double east = y * Cosine(sidereal) - x * Sine(sidereal);
  const double north = pole * Cosine(latitude) - meridian * Sine(latitude);
  const double up = pole * Sine(latitude) + meridian * Cosine(latitude);

  const double elevation = std::atan2(up, std::hypot(east, north)) / RadiansPerDegree;
  // Saemundsson's refraction in a standard atmosphere, while any of the sun can be seen.
  const double bending =
      elevation < -0.8333
          ? 0
          : 1.02 / 60 / std::tan((elevation + 10.3 / (elevation + 5.11)) * RadiansPerDegree);
  return {std::fmod(std::atan2(east, north) / RadiansPerDegree + 360, 360), elevation + bending};
}

} // namespace hillshade
