#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Grid/Box.h"

#include <vector>

namespace hillshade {

/// Heights over a box of nodes, row after row, with NaN where they are missing.
struct VoidWindow {
  Box nodes;
  std::vector<float> heights;
  /// GDAL's routine is not quite the same upside down, and files start in the north.
  bool northIsLast = true;
};

/// Gives heights to each hole that has a node in `wanted`, spans at most `maxSize` columns and
/// rows, and does not reach the window's edge. Nodes that touch at a corner are one hole. The
/// heights depend on the hole's rim alone, so every window that holds it gives the same.
/// `smoothing` counts passes of a 3x3 mean over them. Returns false if abandoned.
bool FillVoids(VoidWindow& window, const Box& wanted, Index maxSize, int smoothing,
               const Execution& execution);

} // namespace hillshade
