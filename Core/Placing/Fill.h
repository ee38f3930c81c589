#pragma once

#include "Core/Placing/Paths.h"

namespace hillshade {

/// Triangles on a map, anticlockwise.
struct Fill {
  std::vector<Point2> points;
  std::vector<std::array<Index, 3>> triangles;
  /// For each triangle, the cell of its rings.
  std::vector<Index> cells;
  /// The spacing of the lattice that they were cut along.
  Point2 step{};
};

/// Covers what lies within an odd number of one cell's rings, which follow each other. No triangle
/// crosses a line of the lattice that starts at the window's corner. Its step is the least multiple
/// of the window's cell that keeps the area to about `mostSquares` squares.
Fill FillRings(const Paths& rings, const MapWindow& window, double mostSquares);

} // namespace hillshade
