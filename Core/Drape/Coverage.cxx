#include "Core/Drape/Coverage.h"

namespace hillshade {

Coverage::Coverage(const PixelFinder& finder, const Grid& grid) {
  constexpr Index spans = 16;
  const Box probes = {{0, spans + 1}, {0, spans + 1}};
  const auto along = [](const Axis& axis, Index probe) {
    return axis[0] + (axis[axis.Size() - 1] - axis[0]) * static_cast<double>(probe) / spans;
  };
  std::vector<Point2> places;
  for (Index j = 0; j <= spans; ++j) {
    for (Index i = 0; i <= spans; ++i) {
      places.push_back(grid.PositionAlong({along(grid.columns, i), along(grid.rows, j)}));
    }
  }
  if (finder.reprojection) {
    finder.reprojection()(places);
  }
  for (Point2& place : places) {
    place = finder.PixelAt(place);
  }
  const auto pixelAt = [&](Index i, Index j, int axis) -> double {
    return probes.Holds(i, j) ? places[probes.At(i, j)][axis] : Missing;
  };
  const auto cellsOf = [](const Axis& axis) {
    return static_cast<double>(axis.Size() - 1) / spans;
  };

  std::array<Interval, 2> reach;
  std::vector<double> steps;
  for (Index j = 0; j <= spans; ++j) {
    for (Index i = 0; i <= spans; ++i) {
      Point2 across{};
      Point2 up{};
      for (int axis = 0; axis < 2; ++axis) {
        const double here = pixelAt(i, j, axis);
        across[axis] = StepBetween(pixelAt(i - 1, j, axis), here, pixelAt(i + 1, j, axis));
        up[axis] = StepBetween(pixelAt(i, j - 1, axis), here, pixelAt(i, j + 1, axis));
        // The ground between probes may bulge, and a node at the edge takes half a cell more.
        const double margin = 1 + std::fmax(across[axis] + up[axis], 0);
        reach[axis].Include({here - margin, here + margin});
      }
      const double wide = std::hypot(across[0], across[1]) / cellsOf(grid.columns);
      const double high = std::hypot(up[0], up[1]) / cellsOf(grid.rows);
      // A narrow cell is blurred across, so that no more than a few pixels are read for each.
      const double found = std::fmax(std::fmin(wide, high), std::fmax(wide, high) / 4);
      if (std::isfinite(found)) {
        steps.push_back(found);
      }
    }
  }
  for (int axis = 0; axis < 2; ++axis) {
    const auto size =
        static_cast<double>((axis == 0 ? finder.image.columns : finder.image.rows).Size());
    pixels[axis] = {static_cast<Index>(std::clamp(reach[axis].low, 0.0, size)),
                    static_cast<Index>(std::clamp(reach[axis].high + 1, 0.0, size))};
  }
  if (!steps.empty()) {
    const auto middle = steps.begin() + static_cast<Index>(steps.size() / 2);
    std::nth_element(steps.begin(), middle, steps.end());
    step = *middle;
  }
}

} // namespace hillshade
