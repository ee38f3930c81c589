#pragma once

#include "Representations/Scene/Scene.h"

namespace hillshade {

/// From a place on a grid, in nodes, to the id of the input's point or cell there.
struct PickIds {
  Layout layout;
  /// Added to the place before rounding down, to give the column and the row in `layout`.
  float offset = 0;
  std::array<Index, 2> last{};

  PickIds(const Scene& scene, const Block& block, bool cells);
  /// For a whole map with its heights on the points.
  PickIds(const Box& nodes, bool cells);
  Index Largest() const { return layout.At(last[0], last[1]); }
};

} // namespace hillshade
