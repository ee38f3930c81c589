#include "Core/ColorFiles/Ramp.h"

namespace hillshade::colorfiles {
namespace {

/// Files list their DEM's nodata value like any other. It would stretch the legend, and gdaldem
/// does not blend toward it.
bool StandsForNoData(double value, const Interval& others) {
  const bool usual = value == -9999 || value == -32767 || value == -32768 || value == -99999 ||
                     std::abs(value) >= 1e30;
  return usual && others.Length() > 0 &&
         std::max(others.low - value, value - others.high) > others.Length();
}

void SetAsideNoData(ColorStops& stops, ColorFile& file) {
  for (const bool lowest : {true, false}) {
    const auto end = lowest ? stops.begin() : stops.end() - 1;
    if (stops.size() > 2 &&
        StandsForNoData(end->at, {stops[lowest ? 1 : 0].at, stops.end()[lowest ? -1 : -2].at})) {
      file.missing = file.missing.value_or(end->color);
      stops.erase(end);
    }
  }
}

/// Each colour holds from the value before it up to its own. The classes at the ends are open, so
/// the legend shows them as wide as their neighbours.
ColorStops AsClasses(ColorStops tops) {
  const auto width = [&](std::size_t index) {
    const double own = index > 0 && index < tops.size() ? tops[index].at - tops[index - 1].at : 0;
    return std::isnormal(own) ? own : std::max(1.0, std::abs(tops.front().at));
  };
  if (tops.size() > 1 && std::isinf(tops.back().at)) {
    tops.back().at = tops.end()[-2].at + width(tops.size() - 2);
  }
  ColorStops stops;
  for (const ColorStop& top : tops) {
    stops.push_back({stops.empty() ? top.at - width(1) : stops.back().at, top.color});
    stops.push_back(top);
  }
  return stops;
}

} // namespace

void Ramp::SetKind(const Line& line, std::string_view word) {
  const std::string lower = LowerCase(word);
  if (lower != "interpolated" && lower != "discrete" && lower != "exact") {
    line.Fail(Quoted(word) + " is not INTERPOLATED, DISCRETE or EXACT");
  }
  kind = lower == "discrete" ? Kind::Discrete : lower == "exact" ? Kind::Exact : Kind::Interpolated;
}

double Ramp::ValueOf(const Line& line, std::string_view field) const {
  return kind == Kind::Discrete && LowerCase(field) == "inf" ? Infinity : line.Number(field);
}

void Ramp::Finish(ColorFile& file) const {
  ColorStops stops;
  std::optional<ColorStop> unbounded;
  for (const auto& [stop, value, label] : entries) {
    if (kind == Kind::Exact) {
      file.categories.push_back({value, label.empty() ? value : label, stop.color});
    } else if (std::isinf(stop.at)) {
      unbounded = stop;
    } else {
      stops.push_back(stop);
    }
  }
  if (stops.empty()) {
    return;
  }
  std::stable_sort(stops.begin(), stops.end(),
                   [](const ColorStop& a, const ColorStop& b) { return a.at < b.at; });
  SetAsideNoData(stops, file);
  if (unbounded) {
    stops.push_back(*unbounded);
  }
  file.stops = WithSteps(kind == Kind::Discrete ? AsClasses(stops) : stops, false, false);
}

} // namespace hillshade::colorfiles
