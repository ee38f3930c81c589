#include "Core/Slopes/SlopeSamples.h"

#include <algorithm>

namespace hillshade {
namespace {

constexpr int LatticeSize = 128;

struct Stop {
  int key;
  Index node;
  /// The neighbour at the higher position.
  Index next;
};

/// The samples along one axis: the node at or before each of LatticeSize evenly spaced positions in
/// `reach` that fall in this piece, and the last node of the whole axis.
std::vector<Stop> StopsAlong(const Axis& axis, double origin, const Interval& reach) {
  const Index forward = axis.Ascends() ? 1 : -1;
  const Index last = axis.Ascends() ? axis.Size() - 1 : 0;
  std::vector<Stop> stops;
  for (int line = 0; line < LatticeSize; ++line) {
    constexpr double offNode = 0.381966; // a line on a node could fall either way by rounding
    const double position = reach.low + reach.Length() * (line + offNode) / LatticeSize - origin;
    Index node = axis.Nearest(position);
    node -= axis[node] > position ? forward : 0;
    if (node >= 0 && node < axis.Size() && node != last &&
        (stops.empty() || stops.back().node != node)) {
      stops.push_back({line, node, node + forward});
    }
  }
  if (origin + axis[last] >= reach.high - 0.01 * std::abs(axis.MeanStep())) {
    stops.push_back({LatticeSize, last, Axis::NoNode});
  }
  return stops;
}

/// The least-squares fit of k x to the cumulative distribution, up to the 99th percentile.
double FitStretch(std::vector<double>& slopes) {
  if (slopes.empty()) {
    return 1;
  }
  const auto count = static_cast<double>(slopes.size());
  const auto percentile = slopes.begin() + static_cast<Index>(std::ceil(0.99 * count)) - 1;
  std::nth_element(slopes.begin(), percentile, slopes.end());
  const double limit = *percentile;

  constexpr int steps = 1000;
  std::vector<int> counts(steps + 1);
  for (const double slope : slopes) {
    // Slopes that differ from the limit by rounding alone belong with it.
    const double step = std::ceil(slope / limit * steps - 1e-3);
    if (step <= steps) {
      ++counts[std::max(1, static_cast<int>(step))];
    }
  }
  double below = 0;
  double moment = 0;
  double squares = 0;
  for (int step = 1; step <= steps; ++step) {
    below += counts[step];
    moment += step * below / count;
    squares += static_cast<double>(step) * step;
  }
  return moment / squares * steps / limit;
}

/// The few slopes around a wild node count as only ten times as steep as the steepest other one.
double MeanWithoutWildOnes(std::vector<double>& slopes) {
  constexpr std::size_t aroundOneNode = 8;
  double limit = Infinity;
  if (slopes.size() > 10 * aroundOneNode) {
    const auto steepest = slopes.begin() + aroundOneNode;
    std::nth_element(slopes.begin(), steepest, slopes.end(), std::greater());
    limit = *steepest > 0 ? 10 * *steepest : limit;
  }
  double sum = 0;
  for (const double slope : slopes) {
    sum += std::min(slope, limit);
  }
  return slopes.empty() ? 0 : sum / static_cast<double>(slopes.size());
}

} // namespace

std::array<Interval, 2> ReachOf(const Grid& grid) {
  const Point2 origin = grid.AlongAxes(grid.origin);
  std::array<Interval, 2> reach;
  for (int index = 0; index < 2; ++index) {
    const Axis& axis = index == 0 ? grid.columns : grid.rows;
    reach[index].Include(origin[index] + axis[0]);
    reach[index].Include(origin[index] + axis[axis.Size() - 1]);
  }
  return reach;
}

void SampleGrid(const Grid& grid, const std::array<Interval, 2>& reach,
                std::vector<SlopeSample>& samples) {
  const Point2 origin = grid.AlongAxes(grid.origin);
  const auto columns = StopsAlong(grid.columns, origin[0], reach[0]);
  const double columnStep = std::hypot(grid.alongRow[0], grid.alongRow[1]);
  const double rowStep = std::hypot(grid.alongColumn[0], grid.alongColumn[1]);
  const bool rowsRunEast = std::abs(grid.alongRow[0]) >= std::abs(grid.alongRow[1]);
  for (const Stop& row : StopsAlong(grid.rows, origin[1], reach[1])) {
    for (const Stop& column : columns) {
      const double height = grid.heights.At(column.node, row.node);
      if (std::isnan(height)) {
        continue;
      }
      const double di = column.next == Axis::NoNode
                            ? Missing
                            : (grid.heights.At(column.next, row.node) - height) /
                                  (grid.columns[column.next] - grid.columns[column.node]);
      const double dj = row.next == Axis::NoNode
                            ? Missing
                            : (grid.heights.At(column.node, row.next) - height) /
                                  (grid.rows[row.next] - grid.rows[row.node]);
      samples.push_back({row.key * (LatticeSize + 1.0) + column.key,
                         grid.Position(column.node, row.node), height,
                         rowsRunEast ? di / columnStep : dj / rowStep,
                         rowsRunEast ? dj / rowStep : di / columnStep});
    }
  }
}

SlopeStatistics SummarizeSlopes(const std::vector<SlopeSample>& samples,
                                const std::vector<Ground>& regions) {
  std::vector<double> pooled;
  pooled.reserve(2 * samples.size());
  // Indexed by whether both directions are known: a profile has only one.
  std::array<std::vector<double>, 2> sizes;
  SlopeScale scale;
  const SlopeSample* scaled = nullptr;
  for (const SlopeSample& sample : samples) {
    const Ground& ground = regions[sample.region];
    if (!scaled || scaled->region != sample.region || scaled->place[1] != sample.place[1] ||
        ground.VariesWithX()) {
      scaled = &sample;
      scale = ground.ScaleAt(sample.place);
    }
    const double sheared = std::isnan(sample.north) ? 0 : sample.north * scale.shear;
    double squares = 0;
    int known = 0;
    for (const double slope : {sample.east * scale.east + sheared, sample.north * scale.north}) {
      if (std::isfinite(slope)) {
        ++known;
        squares += slope * slope;
        if (slope != 0) {
          pooled.push_back(std::abs(slope));
        }
      }
    }
    if (known > 0) {
      sizes[known - 1].push_back(std::sqrt(squares));
    }
  }
  return {MeanWithoutWildOnes(sizes[sizes[1].empty() ? 0 : 1]), FitStretch(pooled)};
}

} // namespace hillshade
