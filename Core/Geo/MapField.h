#pragma once

#include "Core/Grid/Grid.h"

namespace hillshade {

/// In x and y.
using MapExtent = std::array<Interval, 2>;

/// A smooth vector over a map, interpolated from a coarse lattice to within 1 part in 20,000. The
/// lattice depends on the whole map's extent alone, so every piece of it gets the same values.
class MapField {
public:
  using Value = std::array<float, 3>;
  /// One array for each component.
  using Planes = std::array<float*, 3>;
  /// NaN where there is no value, as off the edge of a world map. The nearest one is used there.
  using Sampler = std::function<std::vector<Point3>(const std::vector<Point2>&)>;

  /// x repeats after `xPeriod`, unless that is 0.
  MapField(const MapExtent& map, const Sampler& sample, double xPeriod = 0);

  /// False if the sampler had no value anywhere.
  bool Exists() const { return !std::isnan(knots.front()[0]); }
  const Interval& RangeOf(int component) const { return ranges[component]; }
  bool VariesAlong(int axis) const { return varies[axis]; }

  Value At(Point2 point) const;
  /// At `count` nodes of a grid's row, from the column `first` on.
  void AlongRow(const Grid& grid, Index row, Index first, Index count, const Planes& values) const;

private:
  void Sample(const Sampler& sample);
  void FillFromNearest(int axis);
  /// The largest difference between knots along an axis, relative to their size: the first if
  /// `order` is 1, else the second.
  double Difference(int axis, int order) const;

  Index Stride(int axis) const { return axis == 0 ? 1 : cells[0] + 1; }
  /// In cells.
  double PlaceOf(int axis, double position) const { return (position - low[axis]) * density[axis]; }
  Index CellAt(int axis, double place) const;
  /// Between the knots of one column.
  Value AtColumn(Index column, double y) const;

  MapExtent extent;
  double period;
  std::array<Index, 2> cells = {8, 8};
  Point2 low{};
  /// Cells per unit.
  Point2 density{};
  std::vector<Value> knots;
  std::array<Interval, 3> ranges;
  std::array<bool, 2> varies{};
};

} // namespace hillshade
