#include "Core/Grid/LayerImage.h"

#include <algorithm>

namespace hillshade {
namespace {

/// The nodes of an axis that lie within some bounds.
struct Stretch {
  Interval positions;
  Index nodes = 0;

  Stretch(const Axis& axis, const Interval& bounds) {
    const double slack = 1e-6 * std::abs(axis.MeanStep());
    for (Index node = 0; node < axis.Size(); ++node) {
      if (axis[node] >= bounds.low - slack && axis[node] <= bounds.high + slack) {
        positions.Include(axis[node]);
        ++nodes;
      }
    }
  }
};

std::array<Interval, 2> BoundsAlongAxes(const Grid& grid, const std::vector<double>& region) {
  if (region.empty()) {
    return {Interval{-Infinity, Infinity}, Interval{-Infinity, Infinity}};
  }
  if (region.size() != 4 || !std::isfinite(region[0] + region[1] + region[2] + region[3])) {
    throw Error("Region must be empty, or four finite numbers: x min, x max, y min, y max.");
  }
  std::array<Interval, 2> bounds;
  for (const double x : {region[0], region[1]}) {
    for (const double y : {region[2], region[3]}) {
      const Point2 along = grid.AlongAxes({x - grid.origin[0], y - grid.origin[1]});
      bounds[0].Include(along[0]);
      bounds[1].Include(along[1]);
    }
  }
  return bounds;
}

} // namespace

LayerImage PlanLayerImage(const Grid& grid, const LayerImageSettings& settings) {
  const Index maxPixels = settings.maxPixels;
  if (maxPixels < 1) {
    throw Error("MaxPixels must be at least 1.");
  }
  const auto bounds = BoundsAlongAxes(grid, settings.region);
  const std::array<Stretch, 2> stretches = {Stretch(grid.columns, bounds[0]),
                                            Stretch(grid.rows, bounds[1])};
  const auto nodes = static_cast<double>(stretches[0].nodes * stretches[1].nodes);
  if (nodes == 0) {
    throw Error("Region holds no node of the layer. Widen it, or empty it to see the whole layer.");
  }
  const double scale = std::min(1.0, std::sqrt(static_cast<double>(maxPixels) / nodes));

  Point2 start{};
  Point2 spacing{};
  std::array<Point2, 2> directions = {grid.alongRow, grid.alongColumn};
  std::array<std::vector<Index>, 2> picks;
  for (int index = 0; index < 2; ++index) {
    const Axis& axis = index == 0 ? grid.columns : grid.rows;
    const Stretch& stretch = stretches[index];
    const Index pixels = std::clamp<Index>(
        static_cast<Index>(static_cast<double>(stretch.nodes) * scale + 1e-9), 1, maxPixels);
    const double sign = directions[index][index] < 0 ? -1 : 1;
    const double step = pixels > 1 ? stretch.positions.Length() / static_cast<double>(pixels - 1)
                                   : std::abs(axis.MeanStep());
    start[index] = sign < 0 ? stretch.positions.high : stretch.positions.low;
    for (Index pixel = 0; pixel < pixels; ++pixel) {
      picks[index].push_back(axis.Nearest(start[index] + sign * step * static_cast<double>(pixel)));
    }
    const double length = std::hypot(directions[index][0], directions[index][1]);
    spacing[index] = step * length;
    for (double& part : directions[index]) {
      part = part == 0 ? 0 : part * sign / length;
    }
  }
  return {{Span(std::move(picks[0])), Span(std::move(picks[1]))},
          grid.PositionAlong(start),
          spacing,
          directions[0],
          directions[1]};
}

LayerPart PartOf(const LayerImage& image, const std::array<Index, 2>& first, const Box& nodes) {
  Box pixels;
  std::array<std::vector<Index>, 2> picks;
  for (int axis = 0; axis < 2; ++axis) {
    const Span& span = axis == 0 ? image.window.columns : image.window.rows;
    for (Index pixel = 0; pixel < span.Size(); ++pixel) {
      if (nodes[axis].Holds(span[pixel] - first[axis])) {
        picks[axis].push_back(span[pixel] - first[axis]);
        pixels[axis] = {pixel + 1 - static_cast<Index>(picks[axis].size()), pixel + 1};
      }
    }
  }
  return {pixels, {Span(std::move(picks[0])), Span(std::move(picks[1]))}};
}

} // namespace hillshade
