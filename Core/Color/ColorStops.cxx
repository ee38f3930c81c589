#include "Core/Color/ColorStops.h"

namespace hillshade {
namespace {

Interval RangeOf(const ColorStops& stops) {
  return {stops.front().at, stops.back().at};
}

/// Maps the stops linearly from one range to another, with no rounding error at the ends.
ColorStops Moved(ColorStops stops, const Interval& from, const Interval& to) {
  // Measuring from the end nearer to 0 keeps the digits of a hinge's width.
  const bool fromHigh = std::abs(from.high) < std::abs(from.low);
  const double factor = to.Length() / from.Length();
  for (ColorStop& stop : stops) {
    stop.at = stop.at == from.low    ? to.low
              : stop.at == from.high ? to.high
              : fromHigh             ? to.high + (stop.at - from.high) * factor
                                     : to.low + (stop.at - from.low) * factor;
  }
  return stops;
}

ColorStops Mirrored(ColorStops stops) {
  std::reverse(stops.begin(), stops.end());
  for (ColorStop& stop : stops) {
    stop.at = 0 - stop.at;
  }
  return stops;
}

/// One side of a hinge. Its stop at the hinge is doubled, which tells it from a plain map of the
/// same colours.
ColorStops SideOf(const ColorStops& stops, std::size_t hinge, bool upper) {
  const auto past = stops.begin() + static_cast<std::ptrdiff_t>(hinge) + 1;
  ColorStops side = upper ? ColorStops(past, stops.end()) : ColorStops(stops.begin(), past);
  side.insert(upper ? side.begin() : side.end(), stops[upper ? hinge + 1 : hinge]);
  return side;
}

bool IsRescaled(const ColorStops& original, const ColorStops& shown) {
  if (original.size() != shown.size()) {
    return false;
  }
  const Interval range = RangeOf(shown);
  const double rounding =
      1e-8 * range.Length() + 1e-14 * (std::abs(range.low) + std::abs(range.high));
  const ColorStops moved = Rescaled(original, range);
  return std::equal(moved.begin(), moved.end(), shown.begin(), [&](const auto& a, const auto& b) {
    return std::abs(a.at - b.at) <= rounding &&
           std::equal(a.color.begin(), a.color.end(), b.color.begin(),
                      [](double x, double y) { return std::abs(x - y) < 1e-6; });
  });
}

} // namespace

ColorStops StopsOf(const std::vector<double>& numbers) {
  ColorStops stops;
  for (std::size_t first = 0; first + 3 < numbers.size(); first += 4) {
    stops.push_back({numbers[first], {numbers[first + 1], numbers[first + 2], numbers[first + 3]}});
  }
  return stops;
}

std::vector<double> NumbersOf(const ColorStops& stops) {
  std::vector<double> numbers;
  for (const auto& [at, color] : stops) {
    numbers.insert(numbers.end(), {at, color[0], color[1], color[2]});
  }
  return numbers;
}

std::optional<std::size_t> HingeOf(const ColorStops& stops) {
  const auto descends = [](const ColorStop& a, const ColorStop& b) { return !(a.at <= b.at); };
  if (stops.size() < 4 || stops.front().at > 0 || stops.back().at < 0 ||
      std::adjacent_find(stops.begin(), stops.end(), descends) != stops.end()) {
    return std::nullopt;
  }
  const double length = RangeOf(stops).Length();
  std::optional<std::size_t> hinge;
  double narrowest = 10 * StepWidth * length;
  for (std::size_t index = 1; index + 2 < stops.size(); ++index) {
    const double low = stops[index].at;
    const double high = stops[index + 1].at;
    // Where the sea is stored as 0, the shore lies a millionth above it.
    if (std::abs(low) <= 2e-6 * length && low < high && high - low < narrowest &&
        low > stops.front().at && high < stops.back().at) {
      narrowest = high - low;
      hinge = index;
    }
  }
  return hinge;
}

ColorStops Rescaled(const ColorStops& stops, const Interval& range) {
  return Moved(stops, RangeOf(stops), range);
}

ColorStops Stretched(const ColorStops& stops, const Interval& range) {
  const Interval old = RangeOf(stops);
  const auto hinge = HingeOf(stops);
  if (!hinge) {
    return Rescaled(stops, range);
  }
  const bool upperIsNearer = std::abs(stops[*hinge + 1].at) < std::abs(stops[*hinge].at);
  const auto pivot = stops.begin() + static_cast<std::ptrdiff_t>(*hinge) + (upperIsNearer ? 1 : 0);
  const double at = pivot->at > 0 ? pivot->at * std::max(range.high, 0.0) / old.high : 0;
  if (range.low >= at || range.high <= at) {
    return Rescaled(SideOf(stops, *hinge, range.low >= at), range);
  }
  ColorStops result = Moved({stops.begin(), pivot}, {old.low, pivot->at}, {range.low, at});
  const ColorStops upper = Moved({pivot, stops.end()}, {pivot->at, old.high}, {at, range.high});
  result.insert(result.end(), upper.begin(), upper.end());
  return result;
}

std::optional<ColorStops> MatchHinged(const ColorStops& hinged, const ColorStops& shown) {
  if (shown.size() < 2 || !std::isnormal(RangeOf(shown).Length())) {
    return std::nullopt;
  }
  const auto isShown = [&](const ColorStops& stops, bool sides) {
    const auto hinge = HingeOf(stops);
    return hinge && (IsRescaled(stops, shown) ||
                     (sides && (IsRescaled(SideOf(stops, *hinge, true), shown) ||
                                IsRescaled(SideOf(stops, *hinge, false), shown))));
  };
  if (isShown(hinged, true)) {
    return hinged;
  }
  // A side that is inverted alone has no place in the whole, so it becomes a plain map.
  ColorStops mirrored = Mirrored(hinged);
  return isShown(mirrored, false) ? std::optional(std::move(mirrored)) : std::nullopt;
}

} // namespace hillshade
