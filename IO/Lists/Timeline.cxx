#include "IO/Lists/Timeline.h"

#include "IO/Raster/Calendar.h"

#include <algorithm>
#include <map>
#include <set>

namespace hillshade::io {
namespace {

using UsesByTime = std::map<double, std::vector<Use>>;

/// Empty if the part has none, or none that can be put in the unit of `base`.
std::vector<double> TimesIn(const TimeAxis& base, const TimeAxis& own) {
  std::vector<double> times = own.instant ? std::vector{*own.instant} : own.values;
  if (own.unit == base.unit && own.calendar == base.calendar) {
    return times;
  }
  const auto from = TimeUnit::Parse(own.unit, own.calendar);
  const auto to = TimeUnit::Parse(base.unit, base.calendar);
  for (double& time : times) {
    const std::optional<double> converted = from && to ? from->Convert(time, *to) : std::nullopt;
    if (!converted) {
      return {};
    }
    time = *converted;
  }
  return times;
}

/// Empty unless each part has a time that the others in its place lack. A model that is restarted
/// writes one time twice; `repeats` counts those.
UsesByTime ByOwnTimes(const std::vector<Part>& parts, const Groups& series, const TimeAxis& base,
                      std::size_t& repeats) {
  UsesByTime uses;
  for (const auto& group : series) {
    std::set<double> taken;
    for (const std::size_t part : group) {
      const std::vector<double> times = TimesIn(base, parts[part].info.time);
      const std::size_t before = taken.size();
      for (std::size_t step = 0; step < times.size(); ++step) {
        if (taken.insert(times[step]).second) {
          uses[times[step]].push_back({part, static_cast<Index>(step)});
        } else {
          ++repeats;
        }
      }
      if (taken.size() == before || (repeats > 0 && base.unit.empty())) {
        return {};
      }
    }
  }
  return uses;
}

UsesByTime AsListed(const std::vector<Part>& parts, const Groups& series) {
  UsesByTime uses;
  for (const auto& group : series) {
    const std::size_t expected = uses.size();
    std::size_t count = 0;
    for (const std::size_t part : group) {
      const std::size_t steps = std::max<std::size_t>(1, parts[part].info.time.values.size());
      for (std::size_t step = 0; step < steps; ++step) {
        uses[static_cast<double>(count++)].push_back({part, static_cast<Index>(step)});
      }
    }
    if (expected > 0 && count != expected) {
      throw FileError(parts[group[0]].file,
                      "its place has " + std::to_string(count) + " time steps, and that of '" +
                          parts[series[0][0]].file + "' has " + std::to_string(expected) +
                          ". Complete the list, or set FilesAre.");
    }
  }
  return uses;
}

} // namespace

Timeline TimelineOf(const std::vector<Part>& parts, const Groups& groups) {
  Groups series;
  std::vector<Use> lasting;
  for (const auto& group : groups) {
    if (group.size() == 1 && parts[group[0]].info.time.values.empty()) {
      lasting.push_back({group[0], 0});
    } else {
      series.push_back(group);
    }
  }
  if (series.empty()) {
    return {{}, {lasting}, {}};
  }

  Timeline timeline;
  const TimeAxis& base = parts[series[0][0]].info.time;
  std::size_t repeats = 0;
  UsesByTime uses = ByOwnTimes(parts, series, base, repeats);
  if (uses.empty()) {
    uses = AsListed(parts, series);
    if (!base.unit.empty()) {
      timeline.notes.emplace_back("Their own times do not order them, so the steps are numbered.");
    }
  } else {
    timeline.time.unit = base.unit;
    timeline.time.calendar = base.calendar;
    if (repeats > 0) {
      timeline.notes.emplace_back("A time that is in two files is read from the first.");
    }
  }
  for (auto& [time, step] : uses) {
    step.insert(step.end(), lasting.begin(), lasting.end());
    std::sort(step.begin(), step.end(),
              [](const Use& one, const Use& other) { return one.part < other.part; });
    timeline.time.values.push_back(time);
    timeline.steps.push_back(std::move(step));
  }
  return timeline;
}

} // namespace hillshade::io
