#include "Core/Lod/FarShadows.h"

#include "Core/Drape/Interpolation.h"

#include <algorithm>

namespace hillshade {
namespace {

/// The heights up to which far ground hides some, and all, of the sun.
using ShadowTops = Point2;

/// A ray over an even grid, in its fractional nodes.
struct GridRay {
  GridRay(const Grid& grid, const Point2& from, const Point2& toward) {
    const Point2 first = grid.Position(0, 0);
    start = grid.AlongAxes({from[0] - first[0], from[1] - first[1]});
    step = grid.AlongAxes(toward);
    for (int axis = 0; axis < 2; ++axis) {
      const Axis& nodes = axis == 0 ? grid.columns : grid.rows;
      start[axis] /= nodes.MeanStep();
      step[axis] /= nodes.MeanStep();
      const double edge = step[axis] > 0 ? static_cast<double>(nodes.Size() - 1) : 0;
      exit = step[axis] == 0 ? exit : std::min(exit, (edge - start[axis]) / step[axis]);
    }
  }

  Point2 start{};
  Point2 step{};
  /// The distance at which it leaves the grid.
  double exit = Infinity;
};

/// `lift` turns values into exaggerated heights, which lie within `range`.
ShadowTops TopsAt(const Point2& place, const Surface& window, const Grid& overview,
                  const Sunlight& sun, double lift, const Interval& range) {
  double azimuth = sun.azimuth * RadiansPerDegree;
  double elevation = sun.elevation;
  if (sun.suns) {
    const MapField::Value own = sun.suns->At(place);
    azimuth = std::atan2(own[0], own[1]);
    elevation = std::atan2(own[2], std::hypot(own[0], own[1])) / RadiansPerDegree;
  }
  const auto riseAt = [&](double side) {
    return std::tan(std::clamp(elevation + side * sun.softness / 2, -89.0, 89.0) *
                    RadiansPerDegree);
  };
  const Point2 rises = {riseAt(-1), riseAt(1)};
  const double bend = sun.suns ? std::abs(window.ground.metersPerHeight) / (2 * EarthRadius) : 0;
  const Point2 toward = window.ground.ScaleAt(place).OnMap({std::sin(azimuth), std::cos(azimuth)});
  const GridRay ray(overview, place, toward);
  const double cell = 1 / std::hypot(ray.step[0], ray.step[1]);

  ShadowTops tops = {range.low, range.low};
  // Nearer than that, the overview would mistake a valley's own sides for ground above it.
  double distance = std::max(GridRay(window.grid, place, toward).exit, 1.5 * cell);
  while (distance < ray.exit && range.high - distance * rises[0] > tops[1]) {
    const auto taps = [&](int axis, const Axis& nodes) {
      return AreaTaps(ray.start[axis] + distance * ray.step[axis], nodes.Size());
    };
    const double height =
        lift *
        Interpolate(taps(0, overview.columns), taps(1, overview.rows), [&](Index i, Index j) {
          return overview.heights.At(i, j);
        }).OfKnown();
    for (int limb = 0; limb < 2; ++limb) {
      tops[limb] = std::fmax(tops[limb], height - distance * (rises[limb] + distance * bend));
    }
    distance += std::max(cell / 2, distance / 64);
  }
  return tops;
}

} // namespace

void AddFarShadows(const Surface& window, const Grid& overview, const Interval& heights,
                   const Sunlight& sun, std::uint8_t* shadow) {
  const double lift = window.ground.metersPerHeight < 0 ? -sun.exaggeration : sun.exaggeration;
  Interval range;
  range.Include(lift * heights.low);
  range.Include(lift * heights.high);
  // The overview lacks the deepest ground, which must not count as shaded.
  range.low -= range.Length();

  // The tops change slowly, so they are found at the corners of blocks of nodes.
  constexpr Index block = 16;
  const Grid& grid = window.grid;
  const Box nodes = {{0, grid.columns.Size()}, {0, grid.rows.Size()}};
  const Box corners = {{0, nodes.columns.Last() / block + 2}, {0, nodes.rows.Last() / block + 2}};
  std::vector<ShadowTops> tops;
  for (Index y = 0; y < corners.rows.end; ++y) {
    for (Index x = 0; x < corners.columns.end; ++x) {
      const Point2 place = grid.Position(std::min(x * block, nodes.columns.Last()),
                                         std::min(y * block, nodes.rows.Last()));
      tops.push_back(TopsAt(place, window, overview, sun, lift, range));
    }
  }
  for (Index j = 0; j < nodes.rows.end; ++j) {
    for (Index i = 0; i < nodes.columns.end; ++i) {
      const auto topOf = [&](int limb) {
        const auto along = [&](Index y) {
          const ShadowTops* left = &tops[corners.At(i / block, y)];
          return left[0][limb] +
                 (left[1][limb] - left[0][limb]) * static_cast<double>(i % block) / block;
        };
        const double lower = along(j / block);
        return lower + (along(j / block + 1) - lower) * static_cast<double>(j % block) / block;
      };
      const double height = lift * grid.heights.At(i, j);
      if (const double some = topOf(0); height < some) {
        const double all = topOf(1);
        const double hidden = height <= all ? 1 : (some - height) / (some - all);
        std::uint8_t& own = shadow[nodes.At(i, j)];
        own = std::max(own, static_cast<std::uint8_t>(255 * hidden));
      }
    }
  }
}

} // namespace hillshade
