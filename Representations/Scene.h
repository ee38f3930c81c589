#pragma once

#include "Bridge/Terrain.h"

namespace hillshade {

/// What one update of the representation prepared for drawing.
struct Scene {
  std::shared_ptr<const Terrain> terrain;
  /// By a part's position: its index in a composite input, for selections.
  std::vector<unsigned> flatIndices;
  /// The extent of the whole cube, of which the input may hold one layer.
  std::optional<Extent> cubeExtent;
  /// Where to draw a layer along its axis, if not at its own coordinate.
  std::optional<double> level;
  Interval fittedRange;
};

} // namespace hillshade
