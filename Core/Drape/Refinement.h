#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Drape/PixelFinder.h"
#include "Core/Lod/Patches.h"

namespace hillshade {

/// A lattice over a grid that has a node for each pixel of an image.
struct Refinement {
  /// Ascending positions along the grid's two axes.
  std::array<std::vector<double>, 2> positions;
  /// Whether they differ from the grid's own.
  bool isFiner = false;
  /// How many pixels along a side share a node, to keep within the budget.
  int thinning = 1;
};

/// Where the image's axes are parallel to the grid's, the nodes are its very pixels. The ends of
/// `drawn` stay nodes, and the lattice ends one cell of the grid beyond them. With `even` it
/// divides all cells alike. It has at most `budget` nodes, unless the grid itself has more.
Refinement PlanRefinement(const Grid& grid, const std::array<NodeRange, 2>& drawn,
                          const PixelFinder& finder, bool even, double budget,
                          const Execution& execution);

} // namespace hillshade
