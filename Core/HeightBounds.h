#pragma once

#include "Core/Grid.h"
#include "Core/Parallel.h"

namespace hillshade {

/// The lowest and highest ground in the squares of a quadtree, for culling.
class HeightBounds {
public:
  HeightBounds(const Grid& grid, const Execution& execution);

  /// Holds the heights of the square (x, y) of 2^bits cells a side, edges included. Empty if they
  /// are all missing.
  Interval Of(int bits, Index x, Index y) const;
  Interval Whole() const { return levels.back().ranges.front(); }

private:
  struct Level {
    Index columns;
    Index rows;
    std::vector<Interval> ranges;
  };
  std::vector<Level> levels;
};

} // namespace hillshade
