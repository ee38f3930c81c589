#pragma once

#include "IO/Raster/Placement.h"

namespace hillshade::io {

/// Where the samples of one evenly spaced block are. Plain, so that ranks can exchange it.
struct BlockPlace {
  Index3 size{1, 1, 1};
  /// Of its first sample.
  Position origin{};
  std::array<Position, 2> steps{};
  /// Zero for an image. Otherwise the steps come from coordinates, known to this relative
  /// precision.
  double precision = 0;
};

/// The smallest grid that has the samples of all `blocks` among its own, whatever their order.
/// `boxes` receives where each lies in it. Throws Error if there is no such grid.
Placement CommonLattice(const std::vector<BlockPlace>& blocks, std::vector<Box>& boxes);

} // namespace hillshade::io
