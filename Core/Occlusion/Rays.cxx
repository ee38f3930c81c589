#include "Core/Occlusion/Rays.h"

namespace hillshade {

Rays::Rays(const Grid& lattice, const SlopeScale& scale, double exaggeration, double azimuth) {
  const double angle = std::fmod(azimuth, 360) * RadiansPerDegree;
  // The light's path over a ground distance of one height unit: in map units, then in nodes.
  onMap = scale.OnMap({-std::sin(angle), -std::cos(angle)});
  Point2 travel = lattice.AlongAxes(onMap);
  travel = {travel[0] / lattice.columns.MeanStep(), travel[1] / lattice.rows.MeanStep()};
  // Stepping from row to row is faster, so exact diagonals do that whatever the rounding.
  major = std::abs(travel[0]) > std::abs(travel[1]) * (1 + 1e-9) ? 0 : 1;
  onMap = {onMap[0] / std::abs(travel[major]), onMap[1] / std::abs(travel[major])};
  forward = travel[major] > 0;
  shift = std::llround(travel[1 - major] / std::abs(travel[major]) * static_cast<double>(One));
  gain = static_cast<float>(std::abs(travel[major]) *
                            (scale.north < 0 ? -exaggeration : exaggeration));
  const Point2& minor = major == 0 ? lattice.alongColumn : lattice.alongRow;
  const double cell = (major == 0 ? lattice.rows : lattice.columns).MeanStep();
  const Point2 aside = scale.OnGround({minor[0] * cell, minor[1] * cell});
  sideways = -(aside[0] * std::sin(angle) + aside[1] * std::cos(angle)) * std::abs(travel[major]);
}

Index Rays::StepsWithin(double radius) const {
  const double length = std::hypot(1, static_cast<double>(shift) / static_cast<double>(One));
  return std::max<Index>(1, static_cast<Index>(radius / length));
}

Range Rays::LinesThrough(const Range& steps, const Range& across) const {
  const Range wholes = Crossed(steps, {0, 1});
  return {across.begin - (wholes.end - 1), across.end - wholes.begin};
}

Range Rays::Crossed(const Range& steps, const Range& lines) const {
  const Index first = Whole(steps.begin);
  const Index last = Whole(steps.end - 1);
  return {lines.begin + std::min(first, last), lines.end + std::max(first, last)};
}

Range Rays::StepsOf(const Range& lines, const Range& steps, const Range& across) const {
  // The steps wanted are those for which shift * step lies in [low, high].
  const Index low = (across.begin - lines.end + 1) * One;
  const Index high = (across.end - lines.begin) * One - 1;
  if (shift == 0) {
    return low <= 0 && high >= 0 ? steps : Range{steps.begin, steps.begin};
  }
  const auto floorOver = [size = std::abs(shift)](Index product) {
    return product / size - (product % size < 0 ? 1 : 0);
  };
  const Range products = shift > 0 ? Range{low, high} : Range{-high, -low};
  return {std::clamp(-floorOver(-products.begin), steps.begin, steps.end),
          std::clamp(floorOver(products.end) + 1, steps.begin, steps.end)};
}

Tap Rays::TapAt(Index back, Index stepStride, Index minorStride) const {
  const float fraction = Fraction(-back);
  const Index offset = Whole(-back) * minorStride - back * stepStride;
  const float weight = gain / static_cast<float>(back);
  // Do not read a node whose weight is 0: if it is missing, its NaN would spread.
  return {{offset, fraction > 0 ? offset + minorStride : offset},
          {weight * (1 - fraction), weight * fraction}};
}

std::vector<Tap> Rays::TapsInSlab(Index count, Index pitch) const {
  std::vector<Tap> taps;
  for (Index back = 1; back <= count; ++back) {
    taps.push_back(TapAt(back, pitch, 1));
  }
  return taps;
}

Point2 Rays::Uphill() const {
  Point2 factors;
  factors[major] = forward ? -gain : gain;
  factors[1 - major] = -gain * static_cast<double>(shift) / static_cast<double>(One);
  return factors;
}

} // namespace hillshade
