#pragma once

#include "Core/Geo/Ground.h"
#include "Core/Grid/Grid.h"

namespace hillshade {

/// How oblong the cells of an even lattice are on the ground, row by row. A filter that is round on
/// the ground spans more nodes along their shorter side.
class CellShape {
public:
  /// `north` spans the whole dataset. The first two must outlive this.
  CellShape(const Grid& nodes, const Ground& metric, const Interval& north);

  /// For each axis, the nodes in the length of a cell's longer side: from 1 to Most(). `row` counts
  /// from the lattice's first.
  Point2 StretchAt(double row) const;
  /// At most 3, which cells reach at 70 degrees of latitude.
  const Point2& Most() const { return most; }
  /// The longer side, in units of height.
  double LengthAt(double row) const;

private:
  Point2 SidesAt(double y) const;
  Point2 Stretch(double y) const;
  double NorthOf(double row) const;

  const Grid& lattice;
  const Ground& ground;
  Point2 most = {3, 3};
};

} // namespace hillshade
