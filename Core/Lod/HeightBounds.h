#pragma once

#include "Core/Base/Parallel.h"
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
  /// A rectangle of squares.
  struct Level {
    Level(const std::array<Index, 2>& firstSquare, const std::array<Index, 2>& lastSquare);
    Index Place(Index x, Index y) const {
      return (y - first[1]) * (last[0] + 1 - first[0]) + x - first[0];
    }

    std::array<Index, 2> first;
    std::array<Index, 2> last;
    std::vector<Interval> ranges;
  };

  std::array<Index, 2> LastSquareAt(std::size_t level) const;
  void AddCoarserLevels();

  std::array<Index, 2> lastNode;
  std::vector<std::shared_ptr<const Level>> levels;
};

} // namespace hillshade
