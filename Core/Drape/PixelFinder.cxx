#include "Core/Drape/PixelFinder.h"

#include "Core/Drape/Interpolation.h"

namespace hillshade {
namespace {

constexpr Point2 Nowhere = {Missing, Missing};

Point2 Steps(const Point2& before, const Point2& here, const Point2& after) {
  return {StepBetween(before[0], here[0], after[0]), StepBetween(before[1], here[1], after[1])};
}

} // namespace

PixelFinder PixelFinder::AtLevel(int wanted) const {
  PixelFinder other = {large ? large->LatticeOf(wanted) : image,
                       wraps,
                       reprojection,
                       anchorStep,
                       large,
                       wanted,
                       threshold};
  other.image.heights = image.heights;
  return other;
}

Field PixelFinder::PageAt(Index x, Index y) const {
  Field page = large->Page(level, x, y);
  page.noData.insert(page.noData.end(), image.heights.noData.begin(), image.heights.noData.end());
  return page;
}

Point2 PixelFinder::AxesAt(Point2 position) const {
  if (wraps) {
    const double middle = (image.Position(0, 0)[0] +
                           image.Position(image.columns.Size() - 1, image.rows.Size() - 1)[0]) /
                          2;
    if (std::abs(position[0] - middle) > 180) {
      position[0] -= 360 * std::round((position[0] - middle) / 360);
    }
  }
  return image.AlongAxes({position[0] - image.origin[0], position[1] - image.origin[1]});
}

Point2 PixelFinder::PixelAlong(const Point2& axes) const {
  return {PlaceAt(image.columns, axes[0]), PlaceAt(image.rows, axes[1])};
}

bool PixelFinder::IsParallelTo(const Grid& grid) const {
  const double skew =
      std::abs(image.AlongAxes(grid.alongRow)[1]) + std::abs(image.AlongAxes(grid.alongColumn)[0]);
  return !reprojection && skew < 1e-12 && (!wraps || grid.alongColumn[0] == 0);
}

Point2 PixelFinder::StepsToResolve(const Grid& grid) const {
  const auto probesAlong = [](const Axis& axis) {
    constexpr Index spans = 128;
    return Axis::Even(spans + 1, axis[0],
                      axis.MeanStep() * static_cast<double>(std::max<Index>(1, axis.Size() - 1)) /
                          spans);
  };
  const Grid probes = {probesAlong(grid.columns),
                       probesAlong(grid.rows),
                       grid.origin,
                       grid.alongRow,
                       grid.alongColumn,
                       {}};
  // Samples that fall between pixels blur them, unless there are more samples than pixels.
  const double samplesPerPixel = IsParallelTo(grid) ? 1 : 1.4;
  Point2 steps = {Infinity, Infinity};
  ImagePositionCursor cursor(probes, *this);
  for (Index row = 0; row < probes.rows.Size(); ++row) {
    for (const ImagePosition& probe : cursor.Row(row)) {
      // An image that is narrower than the probes' spacing counts for the probes next to it.
      const auto isOver = [&](int axis, const Axis& pixels) {
        const double half = static_cast<double>(pixels.Size()) / 2;
        return std::abs(probe.pixel[axis] + 0.5 - half) <=
               std::max(half, probe.alongRow[axis] + probe.alongColumn[axis]);
      };
      const auto narrow = [&](double& step, const Axis& axis, const Point2& pixels) {
        step = std::min(step, std::abs(axis.MeanStep()) / std::hypot(pixels[0], pixels[1]) /
                                  samplesPerPixel);
      };
      if (isOver(0, image.columns) && isOver(1, image.rows)) {
        narrow(steps[0], probes.columns, probe.alongRow);
        narrow(steps[1], probes.rows, probe.alongColumn);
      }
    }
  }
  return steps;
}

ImagePositionCursor::ImagePositionCursor(const Grid& terrain, const PixelFinder& pixelFinder)
    : grid(terrain), finder(pixelFinder),
      transform(finder.reprojection ? finder.reprojection() : nullptr),
      spots(terrain.columns.Size()) {
  const Axis& columns = grid.columns;
  const double step = finder.anchorStep;
  const auto [low, high] = std::minmax({columns[0], columns[columns.Size() - 1]});
  const double first = std::floor(low / step);
  // The ends and the middle of each span.
  for (int half = 0; half <= 2 * (std::floor(high / step) - first + 1); ++half) {
    anchorPositions.push_back((first + half / 2.0) * step);
  }
  for (Index i = 0; i < columns.Size(); ++i) {
    const double start = std::floor(columns[i] / step);
    spans.emplace_back(static_cast<std::size_t>(start - first), columns[i] / step - start);
  }
}

void ImagePositionCursor::MoveToImageAxes(std::vector<Point2>& positions) const {
  if (transform) {
    transform(positions);
  }
  for (Point2& position : positions) {
    position = finder.AxesAt(position);
  }
}

void ImagePositionCursor::FindPixels(Index row, std::vector<Point2>& pixels) const {
  if (row < 0 || row >= grid.rows.Size()) {
    pixels.assign(spans.size(), Nowhere);
    return;
  }
  std::vector<Point2> anchors;
  for (const double position : anchorPositions) {
    anchors.push_back(grid.PositionAlong({position, grid.rows[row]}));
  }
  MoveToImageAxes(anchors);
  // If the pixels are evenly spaced, their numbers can be interpolated in place of positions.
  const bool even = finder.image.columns.IsEven() && finder.image.rows.IsEven();
  for (std::size_t index = 0; even && index < anchors.size(); ++index) {
    anchors[index] = finder.PixelAlong(anchors[index]);
  }
  const auto pixelOf = [&](const Point2& point) { return even ? point : finder.PixelAlong(point); };
  std::vector<char> straight;
  for (const Point2* ends = anchors.data(); ends != &anchors.back(); ends += 2) {
    const Point2 middle = pixelOf(ends[1]);
    const Point2 chord = pixelOf({(ends[0][0] + ends[2][0]) / 2, (ends[0][1] + ends[2][1]) / 2});
    straight.push_back(std::abs(middle[0] - chord[0]) + std::abs(middle[1] - chord[1]) < 0.5 ? 1
                                                                                             : 0);
  }

  pixels.resize(spans.size());
  std::vector<Point2> exact;
  std::vector<Index> exactNodes;
  for (Index i = 0; i < grid.columns.Size(); ++i) {
    const auto [span, t] = spans[i];
    if (straight[span] == 0) {
      exact.push_back(grid.Position(i, row));
      exactNodes.push_back(i);
      continue;
    }
    const Point2* p = &anchors[2 * span];
    Point2 point{};
    for (int axis = 0; axis < 2; ++axis) {
      const double bulge = p[1][axis] - (p[0][axis] + p[2][axis]) / 2;
      point[axis] = p[0][axis] + t * (p[2][axis] - p[0][axis] + 4 * (1 - t) * bulge);
    }
    pixels[i] = pixelOf(point);
  }
  MoveToImageAxes(exact);
  for (std::size_t index = 0; index < exact.size(); ++index) {
    pixels[exactNodes[index]] = finder.PixelAlong(exact[index]);
  }
}

const std::vector<ImagePosition>& ImagePositionCursor::Row(Index row) {
  std::rotate(rows.begin(), rows.begin() + 1, rows.end());
  for (Index slot = row == current + 1 ? 2 : 0; slot < 3; ++slot) {
    FindPixels(row - 1 + slot, rows[slot]);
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
