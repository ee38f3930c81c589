#pragma once

#include <optional>
#include <string>

namespace hillshade::io {

/// A CF unit of time, such as "days since 2000-01-01", in one of CF's calendars.
class TimeUnit {
public:
  /// Nothing if the unit has no fixed length or no date, or if the calendar is unknown.
  static std::optional<TimeUnit> Parse(const std::string& unit, const std::string& calendar);

  /// Such as "2000-02-30 06:00", in UTC and with no more digits than it needs.
  std::string DateAt(double time) const;
  /// The same time in `other`; nothing if that has another calendar.
  std::optional<double> Convert(double time, const TimeUnit& other) const;

private:
  enum class Calendar { Mixed, Gregorian, Julian, NoLeap, AllLeap, Days360 };

  /// Counts days from a fixed one. A month of 13 is the next January.
  long long DayNumber(long long year, int month, int day) const;

  Calendar calendar = Calendar::Mixed;
  double seconds = 1;
  /// In seconds from the start of day 0.
  double epoch = 0;
};

} // namespace hillshade::io
