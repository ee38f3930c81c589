#include "Core/Occlusion/Rays.h"

namespace hillshade {

Rays::Rays(const Grid& lattice, const SlopeScale& scale, double exaggeration, double azimuth) {
  const double angle = std::fmod(azimuth, 360) * RadiansPerDegree;
  // The light's path over a ground distance of one height unit: in map units, then in nodes.
  onMap = {-std::sin(angle) * std::abs(scale.east), -std::cos(angle) * std::abs(scale.north)};
  Point2 travel = lattice.AlongAxes(onMap);
  travel = {travel[0] / lattice.columns.MeanStep(), travel[1] / lattice.rows.MeanStep()};
  // Stepping from row to row is faster, so exact diagonals do that whatever the rounding.
  major = std::abs(travel[0]) > std::abs(travel[1]) * (1 + 1e-9) ? 0 : 1;
  onMap = {onMap[0] / std::abs(travel[major]), onMap[1] / std::abs(travel[major])};
  forward = travel[major] > 0;
  shift = std::llround(travel[1 - major] / std::abs(travel[major]) * static_cast<double>(One));
  gain = static_cast<float>(std::abs(travel[major]) *
                            (scale.north < 0 ? -exaggeration : exaggeration));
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

std::vector<Tap> Rays::Taps(Index count, Index stepStride, Index minorStride) const {
  std::vector<Tap> taps;
  for (Index back = 1; back <= count; ++back) {
    const float fraction = Fraction(-back);
    const Index offset = Whole(-back) * minorStride - back * stepStride;
    const float weight = gain / static_cast<float>(back);
    // Do not read a node whose weight is 0: if it is missing, its NaN would spread.
    taps.push_back({{offset, fraction > 0 ? offset + minorStride : offset},
                    {weight * (1 - fraction), weight * fraction}});
  }
  return taps;
}

SlopeScale ScaleOffPoles(const Ground& ground, double y) {
  return ground.ScaleAt(ground.IsGeographic() ? std::clamp(y, -89.0, 89.0) : y);
}

std::vector<Band> BandsOf(const Mosaic& mosaic, const Ground& ground, const Interval& north,
                          double spread) {
  const Grid& lattice = mosaic.Lattice();
  if (!ground.VariesWithY() || (lattice.alongRow[1] != 0 && lattice.alongColumn[1] != 0)) {
    return {{mosaic.Bounds(), ScaleOffPoles(ground, north.Middle())}};
  }
  const auto bandAt = [&](double y) {
    Interval band = north;
    for (int cut = 0; cut < 20; ++cut) {
      Interval scales;
      for (const double latitude : {band.low, band.high, std::clamp(0.0, band.low, band.high)}) {
        scales.Include(std::abs(ScaleOffPoles(ground, latitude).east));
      }
      if (scales.high <= scales.low * spread) {
        break;
      }
      (y < band.Middle() ? band.high : band.low) = band.Middle();
    }
    return band;
  };
  const int axis = lattice.alongRow[1] == 0 ? 1 : 0;
  std::vector<Band> bands;
  Interval current;
  for (Index node = 0; node < mosaic.Bounds()[axis].Size(); ++node) {
    const double y = lattice.Position(axis == 0 ? node : 0, axis == 1 ? node : 0)[1];
    const Index index = mosaic.Bounds()[axis].begin + node;
    if (!(y > current.low && y < current.high) && (bands.empty() || bandAt(y).low != current.low)) {
      current = bandAt(y);
      bands.push_back({mosaic.Bounds(), ScaleOffPoles(ground, current.Middle())});
      bands.back().nodes[axis].begin = index;
    }
    bands.back().nodes[axis].end = index + 1;
  }
  return bands;
}

} // namespace hillshade
