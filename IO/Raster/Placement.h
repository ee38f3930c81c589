#pragma once

#include "Core/Grid/Box.h"

#include <array>
#include <vector>

namespace hillshade::io {

using Index3 = std::array<Index, 3>;
using Position = std::array<double, 3>;

/// Where the centres of a grid's samples are.
struct Placement {
  Index3 size{1, 1, 1};
  Position origin{};
  /// From one sample to the next, along each axis of the grid.
  std::array<Position, 3> steps{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  /// The coordinates of each axis that is not evenly spaced.
  std::array<std::vector<double>, 3> uneven;

  /// Sets an axis from monotonic coordinates, each known to a relative `precision`.
  void SetAxis(int axis, const std::vector<double>& coordinates, double precision);
  /// For a grid that is not rotated.
  double Coordinate(int axis, Index index) const;
  Position At(double column, double row) const;
  /// The reverse of that: the fractional column and row.
  std::array<double, 2> SampleAt(const Position& place) const;
  /// GDAL's, from the corner of the first cell, with x and y multiplied by `scale`.
  std::array<double, 6> GeoTransform(double scale) const;
  bool IsEven() const;
  /// The area of a cell, negative if the rows turn clockwise from the columns.
  double SignedCellArea() const;
  Box Samples() const { return {{0, size[0]}, {0, size[1]}, {0, size[2]}}; }
};

/// A regular choice of samples: sample i along an axis is the grid's `first + i * stride`.
struct Lattice {
  Index3 first{};
  Index3 stride{1, 1, 1};
  Index3 size{1, 1, 1};
  /// Whether each sample only stands for the square of `stride` around it, so that an overview may
  /// give its value.
  bool coarse = false;

  Index Source(int axis, Index index) const { return first[axis] + index * stride[axis]; }
  /// The grid's samples from the lowest to the highest that a box of the lattice chooses.
  Box Source(const Box& box) const;
  /// The indices that choose samples within a box of the grid, whatever the lattice's size.
  Box Choosing(const Box& samples) const;
  void Reverse(int axis);
};

/// Every `step`-th column and row, counted from the first, put in the order in which coordinates
/// ascend. A rotated grid becomes right-handed. A `coarse` one starts half a step in.
Lattice AscendingLattice(const Placement& placement, int step, bool coarse = false);

Placement PlacementOf(const Lattice& lattice, const Placement& source);

} // namespace hillshade::io
