#pragma once

#include "Core/Drape/PixelFinder.h"
#include "Core/Grid/Box.h"

namespace hillshade {

/// Where a grid lies on an image, as far as a few probes tell.
struct Coverage {
  /// Empty if the two do not overlap.
  Box pixels;
  /// The usual distance between neighbouring nodes, in pixels.
  double step = 1;

  Coverage(const PixelFinder& finder, const Grid& grid);
};

} // namespace hillshade
