#include "Core/PixelFinder.h"

namespace hillshade {
namespace {

constexpr Point2 Nowhere = {Missing, Missing};

/// The fractional node at a position, which may lie beyond the ends.
double NodeAt(const Axis& axis, double position) {
  if (axis.IsEven()) {
    return (position - axis[0]) / axis.MeanStep();
  }
  const Index nearest = axis.Nearest(position);
  const Index first = std::clamp<Index>(
      nearest - ((position < axis[nearest]) == axis.Ascends() ? 1 : 0), 0, axis.Size() - 2);
  return static_cast<double>(first) + (position - axis[first]) / (axis[first + 1] - axis[first]);
}

Point2 Steps(const Point2& before, const Point2& here, const Point2& after) {
  return {StepBetween(before[0], here[0], after[0]), StepBetween(before[1], here[1], after[1])};
}

} // namespace

Point2 PixelFinder::PixelAt(Point2 position) const {
  if (wraps) {
    const double middle = (image.Position(0, 0)[0] +
                           image.Position(image.columns.Size() - 1, image.rows.Size() - 1)[0]) /
                          2;
    if (std::abs(position[0] - middle) > 180) {
      position[0] -= 360 * std::round((position[0] - middle) / 360);
    }
  }
  const Point2 axes =
      image.AlongAxes({position[0] - image.origin[0], position[1] - image.origin[1]});
  return {NodeAt(image.columns, axes[0]), NodeAt(image.rows, axes[1])};
}

bool PixelFinder::IsParallelTo(const Grid& grid) const {
  const double skew =
      std::abs(image.AlongAxes(grid.alongRow)[1]) + std::abs(image.AlongAxes(grid.alongColumn)[0]);
  return !reprojection && skew < 1e-12 && (!wraps || grid.alongColumn[0] == 0);
}

SpotCursor::SpotCursor(const Grid& terrain, const PixelFinder& pixelFinder)
    : grid(terrain), finder(pixelFinder),
      transform(finder.reprojection ? finder.reprojection() : nullptr),
      spots(terrain.columns.Size()) {}

std::vector<Point2> SpotCursor::Reprojected(Index row) const {
  const Axis& columns = grid.columns;
  const double step = finder.anchorStep;
  const auto [low, high] = std::minmax({columns[0], columns[columns.Size() - 1]});
  const double firstSpan = std::floor(low / step);
  const auto spans = static_cast<std::size_t>(std::floor(high / step) - firstSpan) + 1;
  std::vector<Point2> anchors; // the ends and the middle of each span
  for (std::size_t half = 0; half <= 2 * spans; ++half) {
    anchors.push_back(
        grid.PositionAlong({(firstSpan + static_cast<double>(half) / 2) * step, grid.rows[row]}));
  }
  transform(anchors);
  std::vector<char> straight(spans);
  for (std::size_t span = 0; span < spans; ++span) {
    const Point2* ends = &anchors[2 * span];
    const Point2 middle = finder.PixelAt(ends[1]);
    const Point2 chord =
        finder.PixelAt({(ends[0][0] + ends[2][0]) / 2, (ends[0][1] + ends[2][1]) / 2});
    straight[span] = std::abs(middle[0] - chord[0]) + std::abs(middle[1] - chord[1]) < 0.5 ? 1 : 0;
  }

  std::vector<Point2> positions(columns.Size());
  std::vector<Point2> exact;
  std::vector<Index> exactNodes;
  for (Index i = 0; i < columns.Size(); ++i) {
    const double start = std::floor(columns[i] / step);
    const auto span = static_cast<std::size_t>(start - firstSpan);
    if (straight[span] == 0) {
      exact.push_back(grid.Position(i, row));
      exactNodes.push_back(i);
      continue;
    }
    const Point2* p = &anchors[2 * span];
    const double t = columns[i] / step - start;
    for (int axis = 0; axis < 2; ++axis) {
      const double bulge = p[1][axis] - (p[0][axis] + p[2][axis]) / 2;
      positions[i][axis] = p[0][axis] + t * (p[2][axis] - p[0][axis] + 4 * (1 - t) * bulge);
    }
  }
  transform(exact);
  for (std::size_t index = 0; index < exact.size(); ++index) {
    positions[exactNodes[index]] = exact[index];
  }
  return positions;
}

std::vector<Point2> SpotCursor::Pixels(Index row) const {
  std::vector<Point2> pixels(grid.columns.Size(), Nowhere);
  if (row < 0 || row >= grid.rows.Size()) {
    return pixels;
  }
  if (transform) {
    pixels = Reprojected(row);
  }
  for (Index i = 0; i < grid.columns.Size(); ++i) {
    pixels[i] = finder.PixelAt(transform ? pixels[i] : grid.Position(i, row));
  }
  return pixels;
}

const std::vector<Spot>& SpotCursor::Row(Index row) {
  if (row == current + 1) {
    rows = {std::move(rows[1]), std::move(rows[2]), Pixels(row + 1)};
  } else {
    rows = {Pixels(row - 1), Pixels(row), Pixels(row + 1)};
  }
  current = row;
  const std::vector<Point2>& here = rows[1];
  for (std::size_t i = 0; i < here.size(); ++i) {
    spots[i] = {
        here[i],
        Steps(i > 0 ? here[i - 1] : Nowhere, here[i], i + 1 < here.size() ? here[i + 1] : Nowhere),
        Steps(rows[0][i], here[i], rows[2][i])};
  }
  return spots;
}

} // namespace hillshade
