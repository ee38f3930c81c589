#pragma once

#include "Core/Gridding/Coverage.h"

namespace hillshade::lidar {

struct GridPlan {
  Surface surface = Surface::Ground;
  /// It holds all the points, and some of them are chosen.
  Coverage coverage;
  double spacing = 1;
  CellLattice lattice;
};

/// Gives every rank the heights of all nodes, row after row, with NaN outside the surveyed area.
/// They do not depend on the points' order, or on how they are shared among threads and ranks.
/// Collective. Returns false if abandoned.
bool GridPoints(const std::vector<PointPiece>& pieces, const GridPlan& plan,
                const Communicator& ranks, const Execution& execution, float* heights);

} // namespace hillshade::lidar
