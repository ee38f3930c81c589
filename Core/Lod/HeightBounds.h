#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Grid/Box.h"
#include "Core/Grid/Grid.h"
#include "Core/Ranks/Communicator.h"

#include <memory>

namespace hillshade {

/// The lowest and highest ground in the squares of a quadtree, for culling.
class HeightBounds {
public:
  /// `grid` is the piece of `lattice` that starts at the node `first`.
  HeightBounds(const Grid& grid, const Grid& lattice, const std::array<Index, 2>& first,
               const Execution& execution);

  /// Widens the larger squares to the heights of all pieces, so that each chooses the same patches.
  /// All ranks call this together.
  static void Pool(std::vector<HeightBounds>& mine, const Gather& gather);

  /// Holds the heights of the square (x, y) of 2^bits cells a side, edges included. Empty if they
  /// are all missing. The square must meet the piece.
  Interval Of(int bits, Index x, Index y) const;
  Interval Whole() const { return levels.back()->ranges.front(); }

private:
  struct Level {
    explicit Level(const Box& held) : squares(held), ranges(held.Size()) {}

    Box squares;
    std::vector<Interval> ranges;
  };

  void AddCoarserLevels();

  /// The nodes of the whole lattice.
  Box whole;
  std::vector<std::shared_ptr<const Level>> levels;
};

} // namespace hillshade
