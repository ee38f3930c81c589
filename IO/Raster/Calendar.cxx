#include "IO/Raster/Calendar.h"

#include "Core/Base/Regex.h"

#include <cpl_conv.h>
#include <cpl_string.h>

#include <array>
#include <cmath>
#include <tuple>

namespace hillshade::io {
namespace {

constexpr double SecondsPerDay = 86400;

long long FloorDivide(long long number, long long divisor) {
  return number / divisor - (number % divisor < 0 ? 1 : 0);
}

} // namespace

std::optional<TimeUnit> TimeUnit::Parse(const std::string& unit, const std::string& calendar) {
  constexpr const char* form =
      R"(^\s*(\w+)\s+since\s+(-?\d{1,6})-(\d\d?)-(\d\d?)(?:[\sT_]+(\d\d?)(?::(\d\d?))?)"
      R"((?::([\d.]+))?)?\s*(?:Z|UTC|GMT)?\s*(?:([-+]?)(\d\d?):?(\d\d)?)?\s*$)";
  constexpr std::size_t longest = 100;
  const auto parts = Search(unit.substr(0, longest), form);
  if (parts.empty()) {
    return std::nullopt;
  }
  constexpr std::array calendars{"|standard|gregorian", "proleptic_gregorian", "julian",
                                 "no_?leap|365_day",    "all_leap|366_day",    "360_day"};
  std::size_t kind = 0;
  while (kind < calendars.size() && !Matches(calendar.substr(0, longest), calendars[kind])) {
    ++kind;
  }
  TimeUnit parsed;
  parsed.calendar = static_cast<Calendar>(kind);
  parsed.seconds = 0;
  const double month = parsed.calendar == Calendar::Days360 ? 30 * SecondsPerDay : 0;
  for (const auto& [words, length] : {std::pair{"n(ano)?s(ec(ond)?s?)?", 1e-9},
                                      {"(u|micro)s(ec(ond)?s?)?", 1e-6},
                                      {"m(illi)?s(ec(ond)?s?)?", 1e-3},
                                      {"s(ec(ond)?s?)?", 1},
                                      {"min(ute)?s?", 60},
                                      {"h((ou)?rs?)?", 3600},
                                      {"d(ays?)?", SecondsPerDay},
                                      {"months?", month}}) {
    parsed.seconds = Matches(parts[1], words) ? length : parsed.seconds;
  }
  const auto number = [&](int part) { return CPLAtof(parts[part].c_str()); };
  if (kind == calendars.size() || parsed.seconds == 0 || number(3) < 1 || number(3) > 12) {
    return std::nullopt;
  }
  const long long day = parsed.DayNumber(std::llround(number(2)), static_cast<int>(number(3)),
                                         static_cast<int>(number(4)));
  const double zone = (parts[8] == "-" ? -1 : 1) * (3600 * number(9) + 60 * number(10));
  parsed.epoch = SecondsPerDay * static_cast<double>(day) + 3600 * number(5) + 60 * number(6) +
                 number(7) - zone;
  return parsed;
}

long long TimeUnit::DayNumber(long long year, int month, int day) const {
  if (calendar == Calendar::Days360) {
    return 360 * year + 30LL * (month - 1) + day;
  }
  constexpr std::array before{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
  const long long plain = 365 * year + before[month - 1] + day;
  // The last year whose February has passed.
  const long long last = month > 2 ? year : year - 1;
  if (calendar == Calendar::NoLeap || calendar == Calendar::AllLeap) {
    return plain + (calendar == Calendar::AllLeap ? last : 0);
  }
  const bool julian =
      calendar == Calendar::Julian ||
      (calendar == Calendar::Mixed && std::tuple(year, month, day) < std::tuple(1582, 10, 15));
  return plain + FloorDivide(last, 4) +
         (julian ? -2 : FloorDivide(last, 400) - FloorDivide(last, 100));
}

std::string TimeUnit::DateAt(double time) const {
  const double total = epoch + time * seconds;
  constexpr double millionYears = 3e13;
  if (!(std::abs(total) < millionYears)) {
    return "";
  }
  const long long milliseconds = std::llround(1000 * total);
  constexpr long long perDay = 86'400'000;
  const long long number = FloorDivide(milliseconds, perDay);
  long long year = FloorDivide(number, number < 0 ? 360 : 366) - 1;
  while (DayNumber(year + 1, 1, 1) <= number) {
    ++year;
  }
  int month = 12;
  while (DayNumber(year, month, 1) > number) {
    --month;
  }
  // October 1582 lacks ten days.
  int day = 31;
  while (day > 1 && DayNumber(year, month, day) != number) {
    --day;
  }
  std::string date = CPLSPrintf("%04d-%02d-%02d", static_cast<int>(year), month, day);
  const auto rest = static_cast<int>(milliseconds - number * perDay);
  if (rest != 0) {
    date += CPLSPrintf(" %02d:%02d", rest / 3'600'000, rest / 60'000 % 60);
  }
  if (rest % 60'000 != 0) {
    date += CPLSPrintf(rest % 1000 == 0 ? ":%02d" : ":%02d.%03d", rest / 1000 % 60, rest % 1000);
  }
  return date;
}

std::optional<double> TimeUnit::Convert(double time, const TimeUnit& other) const {
  // The real calendars share their day numbers.
  const bool real = calendar <= Calendar::Julian && other.calendar <= Calendar::Julian;
  if (!real && calendar != other.calendar) {
    return std::nullopt;
  }
  return (time * seconds + (epoch - other.epoch)) / other.seconds;
}

} // namespace hillshade::io
