#include "Core/Color/ColorScale.h"

namespace hillshade {
namespace {

/// The parts of a map's range below and above its step at 0. Without one, both are the whole range.
struct Sides {
  Interval below;
  Interval above;
  double step = -Infinity;

  const Interval& Of(double value) const { return value < step ? below : above; }
};

Sides SidesOf(const ColorMap& map, const Interval& range) {
  // A step is two control points, which ParaView needs to be slightly apart.
  Interval coast;
  int points = 0;
  for (const double knot : map.knots) {
    if (std::abs(knot) <= 1e-5 * range.Length()) {
      coast.Include(knot);
      ++points;
    }
  }
  if (points < 2 || map.logarithmic) {
    return {range, range};
  }
  // A sea that is exactly 0 has a range of its own among those points, so the step is the last gap.
  double shore = coast.low;
  for (const double knot : map.knots) {
    shore = knot < coast.high ? std::max(shore, knot) : shore;
  }
  return {{range.low, std::max(range.low, std::nextafter(shore, -Infinity))},
          {std::min(range.high, std::nextafter(coast.high, Infinity)), range.high},
          coast.high};
}

/// The share of the data that lies below `value`, counting half of what equals it.
double ShareBelow(const std::vector<double>& quantiles, double value) {
  const auto [first, end] = std::equal_range(quantiles.begin(), quantiles.end(), value);
  const auto below = static_cast<double>(first - quantiles.begin());
  const auto last = static_cast<double>(quantiles.size() - 1);
  if (first != end) {
    return (below + static_cast<double>(end - first - 1) / 2) / last;
  }
  if (first == quantiles.begin() || first == quantiles.end()) {
    return first == quantiles.begin() ? 0 : 1;
  }
  return (below - 1 + (value - first[-1]) / (*first - first[-1])) / last;
}

double Equalized(double value, const Interval& side, const std::vector<double>& quantiles,
                 bool logarithmic) {
  const double start = ShareBelow(quantiles, side.low);
  const double share = ShareBelow(quantiles, side.high) - start;
  if (share <= 0) {
    return value;
  }
  const double fraction = (ShareBelow(quantiles, value) - start) / share;
  return std::min(side.high, logarithmic && side.low > 0
                                 ? side.low * std::pow(side.high / side.low, fraction)
                                 : side.low + fraction * side.Length());
}

} // namespace

ColorMap Rescaled(const ColorMap& map, const ColorScale& scale) {
  Interval range;
  for (const double knot : map.knots) {
    range.Include(knot);
  }
  if (scale.IsPlain() || map.categorical || range.Length() == 0) {
    return map;
  }
  ColorMap rescaled = map;
  std::copy_if(scale.quantiles.begin(), scale.quantiles.end(), std::back_inserter(rescaled.knots),
               [&](double quantile) { return quantile > range.low && quantile < range.high; });
  // Past a limit on their number, band edges get no knots: neighbouring bands then differ too
  // little for an inexact edge to show.
  const double bands = scale.interval > 0 ? range.Length() / scale.interval : Infinity;
  for (int band = 1; bands < ColorTable::BinCount && band <= bands + 1; ++band) {
    const double edge = (std::floor(range.low / scale.interval) + band) * scale.interval;
    rescaled.knots.push_back(std::clamp(edge, range.low, range.high));
  }
  rescaled.color = [map, scale, range, sides = SidesOf(map, range)](double value) {
    const double end = std::clamp(value, range.low, range.high);
    if (end != value && map.color(value) != map.color(end)) {
      return map.color(value); // the map has a colour for what is out of range
    }
    const Interval& side = sides.Of(end);
    // A band that starts at the top of the range would have no place in the legend.
    const double band =
        end < range.high ? std::floor(end / scale.interval) : std::ceil(end / scale.interval) - 1;
    double moved = scale.interval > 0 ? (band + 0.5) * scale.interval : end;
    moved = std::clamp(std::isfinite(moved) ? moved : end, side.low, side.high);
    return map.color(scale.quantiles.size() < 2
                         ? moved
                         : Equalized(moved, side, scale.quantiles, map.logarithmic));
  };
  return rescaled;
}

ColorMap Above(double threshold, ColorMap map) {
  map.knots.push_back(threshold);
  map.color = [threshold, color = map.color](double value) {
    return value <= threshold ? 0 : color(value);
  };
  return map;
}

} // namespace hillshade
