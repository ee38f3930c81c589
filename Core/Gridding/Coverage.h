#pragma once

#include "Core/Gridding/Returns.h"
#include "Core/Ranks/Communicator.h"

#include <array>

namespace hillshade::lidar {

/// Where the points of all ranks are.
struct Coverage {
  std::array<Interval, 3> bounds;
  Index count = 0;
  Index chosen = 0;

  void Include(const Coverage& other);
};

/// Collective.
Coverage CoverageOf(const std::vector<PointPiece>& pieces, Surface surface,
                    const Communicator& ranks, int threads);

/// The side of the square that each chosen point has to itself, where there are any. Collective.
double SpacingOf(const std::vector<PointPiece>& pieces, Surface surface, const Coverage& coverage,
                 const Communicator& ranks, int threads);

/// The round number at or just below a spacing.
double CellSizeFor(double spacing);

/// Square cells whose edges are at multiples of their size, so that those of adjoining tiles line
/// up. A node is the middle of a cell.
struct CellLattice {
  CellLattice() = default;
  /// Throws if that takes more than `memory` bytes.
  CellLattice(const Coverage& coverage, double cellSize, double memory);

  Index Size() const { return columns * rows; }
  /// In cells from the lattice's corner. A point on an edge is in the cell that starts there.
  double Along(int axis, double coordinate) const { return coordinate / cell + 1e-6 - first[axis]; }
  double FirstNode(int axis) const { return (first[axis] + 0.5) * cell; }

  double cell = 1;
  std::array<double, 2> first = {};
  Index columns = 0;
  Index rows = 0;
};

} // namespace hillshade::lidar
