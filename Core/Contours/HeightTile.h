#pragma once

#include "Core/Grid/Box.h"
#include "Core/Lod/Tile.h"

namespace hillshade {

/// The height at a node of the whole grid, or just beside it; NaN in a hole.
using NodeHeights = std::function<double(Index column, Index row)>;

/// The heights under a tile of level L, 0 or more, at every 2^L-th node.
struct HeightTile {
  /// `drawn` are the nodes of the whole grid that are needed.
  HeightTile(const QuadKey& tile, const Box& drawn, const NodeHeights& heightAt);

  /// The tile whose heights serve another, which may be finer than the grid.
  static QuadKey Under(const QuadKey& tile) {
    const int up = std::max(0, -tile.level);
    return {tile.level + up, tile.x >> up, tile.y >> up};
  }

  /// A DrawList::Vertex::node of that tile, times Scale, plus this, is a place among the samples.
  Point2 OffsetFor(const QuadKey& tile) const;
  double Scale() const { return std::ldexp(1, -key.level); }
  /// Interpolates at such a place.
  double At(const Point2& place) const;

  QuadKey key;
  /// The whole grid's samples that it holds.
  Box samples;
  /// The values count from this, so that they keep their digits.
  double base = Missing;
  std::vector<float> values;
  bool hasHoles = false;
};

} // namespace hillshade
