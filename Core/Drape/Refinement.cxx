#include "Core/Drape/Refinement.h"

namespace hillshade {
namespace {

/// Where an image has pixels along an axis of the grid, with a margin.
struct Detail {
  /// Ascending; none if the image is the coarser.
  std::vector<double> positions;
  double step = Infinity;
};

/// A display misplaces a texture slightly where the spacing changes, so that happens off the image.
Index MarginOf(Index pixels) {
  return 16 + pixels / 16;
}

const Axis& AxisOf(const Grid& grid, int axis) {
  return axis == 0 ? grid.columns : grid.rows;
}

Detail DetailOfParallel(const Grid& grid, const PixelFinder& finder, int axis) {
  const Grid& image = finder.image;
  const Axis& pixels = AxisOf(image, axis);
  const double scale = grid.AlongAxes(axis == 0 ? image.alongRow : image.alongColumn)[axis];
  Detail detail;
  detail.step = std::abs(scale * pixels.MeanStep());
  const int turns = finder.wraps && axis == 0 ? 1 : 0;
  // The margin of an image that nearly circles the globe would fall between its pixels.
  const double gap =
      360 / (detail.step * std::abs(grid.alongRow[0])) - static_cast<double>(pixels.Size());
  const Index margin = turns > 0 ? static_cast<Index>(std::clamp(
                                       gap / 2, 0.0, static_cast<double>(MarginOf(pixels.Size()))))
                                 : MarginOf(pixels.Size());
  for (int turn = -turns; turn <= turns; ++turn) {
    const double start = grid.AlongAxes(
        {image.origin[0] + 360 * turn - grid.origin[0], image.origin[1] - grid.origin[1]})[axis];
    for (Index pixel = -margin; pixel < pixels.Size() + margin; ++pixel) {
      const Index inside = std::clamp<Index>(pixel, 0, pixels.Size() - 1);
      const double beyond = static_cast<double>(pixel - inside) * pixels.MeanStep();
      detail.positions.push_back(start + scale * (pixels[inside] + beyond));
    }
  }
  std::sort(detail.positions.begin(), detail.positions.end());
  return detail;
}

/// What the nodes that lie on the image or next to it say about one axis.
struct Contact {
  Interval reach;
  double pixelsPerUnit = 0;
  double nodes = 0;
};

std::array<Contact, 2> ContactOfRow(const Grid& grid, const Grid& image, Index row,
                                    const std::vector<ImagePosition>& spots) {
  std::array<Contact, 2> contacts;
  for (Index column = 0; column < grid.columns.Size(); ++column) {
    const ImagePosition& spot = spots[column];
    const auto touches = [&](int axis) {
      const double middle = static_cast<double>(AxisOf(image, axis).Size() - 1) / 2;
      return std::abs(spot.pixel[axis] - middle) <=
             middle + 0.5 + spot.alongRow[axis] + spot.alongColumn[axis];
    };
    for (int axis = 0; axis < 2 && touches(0) && touches(1); ++axis) {
      const Point2& step = axis == 0 ? spot.alongRow : spot.alongColumn;
      contacts[axis].reach.Include(axis == 0 ? grid.columns[column] : grid.rows[row]);
      contacts[axis].pixelsPerUnit += std::sqrt(step[0] * step[0] + step[1] * step[1]) /
                                      std::abs(AxisOf(grid, axis).MeanStep());
      contacts[axis].nodes += 1;
    }
  }
  return contacts;
}

std::array<Detail, 2> DetailOfWarped(const Grid& grid, const PixelFinder& finder,
                                     const Execution& execution) {
  std::vector<std::array<Contact, 2>> rows(grid.rows.Size());
  ParallelFor(grid.rows.Size(), grid.columns.Size(), execution, [&]() -> Worker {
    return [&, cursor = ImagePositionCursor(grid, finder)](Index begin, Index end) mutable {
      for (Index row = begin; row < end; ++row) {
        rows[row] = ContactOfRow(grid, finder.image, row, cursor.Row(row));
      }
    };
  });
  std::array<Detail, 2> details;
  for (int axis = 0; axis < 2; ++axis) {
    Contact all;
    for (const auto& row : rows) {
      all.reach.Include(row[axis].reach);
      all.pixelsPerUnit += row[axis].pixelsPerUnit;
      all.nodes += row[axis].nodes;
    }
    if (all.pixelsPerUnit > 0) {
      // Nodes that fall between pixels blur them, unless there are more nodes than pixels.
      constexpr double nodesPerPixel = 1.4;
      constexpr double mostNodes = 1 << 20;
      Detail& detail = details[axis];
      detail.step =
          std::max(all.nodes / all.pixelsPerUnit / nodesPerPixel, all.reach.Length() / mostNodes);
      const auto count = static_cast<Index>(all.reach.Length() / detail.step) + 1;
      for (Index node = -MarginOf(count); node < count + MarginOf(count); ++node) {
        detail.positions.push_back(all.reach.low + static_cast<double>(node) * detail.step);
      }
    }
  }
  return details;
}

/// The lattice along one axis.
class AxisPlan {
public:
  AxisPlan(const Axis& axis, const NodeRange& drawn, Detail imageDetail)
      : detail(std::move(imageDetail)), ratio(std::abs(axis.MeanStep()) / detail.step) {
    for (Index node = std::max<Index>(0, drawn.first - 1);
         node <= std::min(axis.Size() - 1, drawn.last + 1); ++node) {
      nodes.push_back(axis[node]);
    }
    std::sort(nodes.begin(), nodes.end());
    fixed = {nodes.front(), axis[drawn.first], axis[drawn.last], nodes.back()};
  }

  bool IsFiner(int thinning) const {
    const auto next =
        std::upper_bound(detail.positions.begin(), detail.positions.end(), nodes.front());
    return ratio / thinning > 0.99 && next != detail.positions.end() && *next < nodes.back();
  }

  bool Changes(const std::vector<double>& positions) const {
    return !std::equal(
        nodes.begin(), nodes.end(), positions.begin(), positions.end(),
        [&](double a, double b) { return a == b || std::abs(a - b) < 1e-3 * detail.step; });
  }

  /// Beside the image, cells are cut into at most `mostParts`, so that the shade has one look.
  std::vector<double> Positions(bool even, int thinning, double mostParts) const {
    if (!IsFiner(thinning)) {
      return nodes;
    }
    const double parts = std::ceil(ratio / thinning - 0.01);
    if (even) {
      return Divided(static_cast<int>(std::min(parts, 4096.0)));
    }
    // Very short steps would make the slopes noisy.
    const double step = detail.step * thinning;
    const auto isClose = [&](double a, double b) { return std::abs(a - b) < 0.1 * step; };
    std::vector<double> fine;
    for (std::size_t index = 0; index < detail.positions.size(); index += thinning) {
      const double position = detail.positions[index];
      if (position > nodes.front() && position < nodes.back() &&
          std::none_of(fixed.begin(), fixed.end(),
                       [&](double at) { return isClose(at, position); })) {
        fine.push_back(position);
      }
    }
    std::vector<double> all = Divided(static_cast<int>(std::min(parts, mostParts)));
    const auto hasPixelNear = [&](double position) {
      const auto next = std::lower_bound(detail.positions.begin(), detail.positions.end(),
                                         position - 0.75 * step);
      return next != detail.positions.end() && *next < position + 0.75 * step;
    };
    all.erase(std::remove_if(all.begin(), all.end(), hasPixelNear), all.end());
    all.insert(all.end(), fine.begin(), std::unique(fine.begin(), fine.end(), isClose));
    all.insert(all.end(), fixed.begin(), fixed.end());
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }

private:
  std::vector<double> Divided(int parts) const {
    std::vector<double> positions = {nodes.front()};
    for (std::size_t node = 1; node < nodes.size(); ++node) {
      for (int part = parts - 1; part >= 0; --part) {
        positions.push_back(nodes[node] - (nodes[node] - nodes[node - 1]) * part / parts);
      }
    }
    return positions;
  }

  Detail detail;
  /// Pixels per cell.
  double ratio;
  std::vector<double> nodes;
  std::array<double, 4> fixed{};
};

} // namespace

Refinement PlanRefinement(const Grid& grid, const std::array<NodeRange, 2>& drawn,
                          const PixelFinder& finder, bool even, double budget,
                          const Execution& execution) {
  const std::array<Detail, 2> details =
      finder.IsParallelTo(grid)
          ? std::array{DetailOfParallel(grid, finder, 0), DetailOfParallel(grid, finder, 1)}
          : DetailOfWarped(grid, finder, execution);
  const AxisPlan columns(grid.columns, drawn[0], details[0]);
  const AxisPlan rows(grid.rows, drawn[1], details[1]);
  Refinement plan;
  const auto nodesWith = [&](double mostParts) {
    plan.positions = {columns.Positions(even, plan.thinning, mostParts),
                      rows.Positions(even, plan.thinning, mostParts)};
    return static_cast<double>(plan.positions[0].size() * plan.positions[1].size());
  };
  while (nodesWith(1) > budget && (columns.IsFiner(plan.thinning) || rows.IsFiner(plan.thinning))) {
    plan.thinning *= 2;
  }
  const double affordable = std::min(budget, std::max(2 * nodesWith(1), 16e6));
  for (int parts = 4; nodesWith(parts) > affordable && parts > 1;) {
    --parts;
  }
  plan.isFiner = columns.Changes(plan.positions[0]) || rows.Changes(plan.positions[1]);
  return plan;
}

} // namespace hillshade
