#pragma once

#include "Core/Grid/Box.h"
#include "Core/Grid/Grid.h"

// A value between nodes is a weighted mean of the nodes around it. Taps give those nodes and their
// weights along one axis, and Interpolate adds them up. A "place" is a fractional node number.

namespace hillshade {

/// The place at a position, which may lie beyond the ends of the axis.
inline double PlaceAt(const Axis& axis, double position) {
  if (axis.IsEven()) {
    return (position - axis[0]) / axis.MeanStep();
  }
  const Index nearest = axis.Nearest(position);
  const Index first = std::clamp<Index>(
      nearest - ((position < axis[nearest]) == axis.Ascends() ? 1 : 0), 0, axis.Size() - 2);
  return static_cast<double>(first) + (position - axis[first]) / (axis[first + 1] - axis[first]);
}

/// The position at a place between the ends of the axis.
inline double PositionAt(const Axis& axis, double place) {
  const auto node = static_cast<Index>(place);
  const double share = place - static_cast<double>(node);
  return share == 0 ? axis[node] : axis[node] + share * (axis[node + 1] - axis[node]);
}

/// For a value above -0.5. std::lround is a call, which would cost more than the rest.
inline Index Rounded(double value) {
  return static_cast<Index>(value + 0.5); // NOLINT(bugprone-incorrect-roundings)
}

/// The whole steps in a place above -0.5 steps. Pieces agree on them although their coordinates are
/// rounded differently, since no simple fraction of a step lies where the result changes.
inline Index WholeSteps(double steps) {
  return static_cast<Index>(steps + 0.37);
}

/// A box filter: each node weighs by how much of its cell lies in a span around the place. The span
/// is at least one cell wide, which makes it linear interpolation.
struct AreaTaps {
  /// Empty if the place is in no node's cell.
  Range nodes;

  /// With `nearest`, only the node whose cell holds the place.
  AreaTaps(double place, Index nodeCount, double width = 1, bool nearest = false) {
    // Whole steps of 1/1024, so that rounding in the coordinates never blurs or changes a node.
    constexpr Index steps = 1024;
    const auto size = static_cast<double>(nodeCount);
    if (!(place >= -0.5 - 0.4 / steps && place <= size - 0.5 + 0.4 / steps)) {
      return;
    }
    const Index middle = WholeSteps((place + 0.5) * steps);
    if (nearest) {
      nodes = Range{0, 1}.Moved(std::min(middle / steps, nodeCount - 1));
      return;
    }
    const Index half = Rounded((width > 1 ? std::min(width, 2 * size) : 1) * steps / 2);
    const Index low = std::max<Index>(0, middle - half);
    const Index high = std::min(nodeCount * steps, middle + half);
    nodes = {low / steps, (high - 1) / steps + 1};
    firstWeight = static_cast<float>((nodes.begin + 1) * steps - low) / steps;
    lastWeight = static_cast<float>(high - nodes.Last() * steps) / steps;
  }

  float Weight(Index node) const {
    return node == nodes.begin ? firstWeight : node == nodes.Last() ? lastWeight : 1;
  }

private:
  float firstWeight = 1;
  float lastWeight = 1;
};

/// A cubic Hermite spline, for ground whose slopes must be continuous. The slope at a node is that
/// of the polynomial through five nodes; with three, the slopes would ripple from cell to cell.
struct CubicTaps {
  /// The most nodes on either side of the position.
  static constexpr int Reach = 3;

  Range nodes;
  Index nearest;

  /// Uses only the nodes in `usable`, and continues in a straight line beyond them.
  CubicTaps(const Axis& axis, double position, const Range& usable);

  double Weight(Index node) const { return weights[node - nodes.begin]; }

private:
  void AddSlope(const Axis& axis, Index node, const Range& usable, double factor);

  std::array<double, std::size_t{2} * Reach> weights{};
};

/// A weighted mean that leaves out NaN.
template <class T>
class Mean {
public:
  void Add(T value, double weight) {
    const bool known = !std::isnan(value);
    sum += known ? value * weight : 0;
    knownWeight += known ? weight : 0;
    allWeight += weight;
  }
  bool IsComplete() const { return knownWeight == allWeight; }
  /// NaN only if all the values are.
  T OfKnown() const { return static_cast<T>(sum / knownWeight); }
  /// NaN if over half of the weight is missing, so that holes neither grow nor shrink.
  T Result() const { return 2 * knownWeight >= allWeight ? OfKnown() : Missing; }

private:
  double sum = 0;
  double knownWeight = 0;
  double allWeight = 0;
};

template <>
class Mean<Rgba> {
public:
  /// Weighted by opacity too, so that the colour of a transparent pixel does not show.
  void Add(Rgba color, float weight) {
    const double shown = weight * static_cast<float>(ChannelOf(color, 3));
    red += shown * ChannelOf(color, 0);
    green += shown * ChannelOf(color, 1);
    blue += shown * ChannelOf(color, 2);
    opacity += shown;
    allWeight += weight;
  }
  Rgba Result() const {
    if (opacity == 0) {
      return 0;
    }
    const auto byte = [](double value) { return static_cast<unsigned>(Rounded(value)); };
    const double scale = 1 / opacity;
    return PackRgba(byte(red * scale), byte(green * scale), byte(blue * scale),
                    byte(opacity / allWeight));
  }

private:
  double red = 0;
  double green = 0;
  double blue = 0;
  double opacity = 0;
  double allWeight = 0;
};

/// The mean of `valueAt(column, row)`, which gives a float, a double or an Rgba.
template <class ColumnTaps, class RowTaps, class ValueAt>
auto Interpolate(const ColumnTaps& columns, const RowTaps& rows, const ValueAt& valueAt) {
  Mean<decltype(valueAt(0, 0))> mean;
  for (Index j = rows.nodes.begin; j < rows.nodes.end; ++j) {
    for (Index i = columns.nodes.begin; i < columns.nodes.end; ++i) {
      mean.Add(valueAt(i, j), rows.Weight(j) * columns.Weight(i));
    }
  }
  return mean;
}

/// Row-major `heights` on the axes `from`, interpolated with CubicTaps to the axes `to`. A height
/// is missing where the nearest node's is, so holes keep their size.
std::vector<double> SmoothHeights(const std::vector<double>& heights,
                                  const std::array<Axis, 2>& from, const std::array<Axis, 2>& to);

} // namespace hillshade
