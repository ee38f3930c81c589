#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Grid/Grid.h"

#include <tuple>

namespace hillshade {

/// A square of a quadtree over a grid. Each level has squares twice as wide as the one below.
struct QuadKey {
  int level = 0;
  Index x = 0;
  Index y = 0;

  bool operator<(const QuadKey& other) const {
    return std::tie(level, x, y) < std::tie(other.level, other.x, other.y);
  }
  Index operator[](int axis) const { return axis == 0 ? x : y; }
  QuadKey Child(int index) const { return {level - 1, 2 * x + index % 2, 2 * y + index / 2}; }
};

/// A tile of level L is 2^(L + TileBits) cells wide, and a texel about 2^L. Levels below 0 are for
/// a drape that is finer than the grid.
constexpr int TileBits = 8;

/// Where a tile starts along an axis, as a fractional node of the whole grid.
inline double StartOf(const QuadKey& tile, int axis) {
  return std::ldexp(tile[axis], tile.level + TileBits);
}

/// Where a tile's texels lie on the grid, along each axis.
struct TexelLayout {
  std::array<Index, 2> size{};
  /// The outer edge of the first texel, and the width of one.
  Point2 edge{};
  Point2 step{};
  /// Whether those are in PieceInWhole::Local distances, or in nodes from the one at or before the
  /// tile's start.
  bool inDistances = false;
};

struct DrapeSamples;

/// The picture of one square of a grid, with a rim of its neighbours' texels so that filtering
/// leaves no seam.
struct Tile {
  QuadKey key;
  TexelLayout layout = {};
  /// Row by row: opaque, or 0 in holes.
  Buffer<Rgba> pixels = {};
  /// Under a finer drape, the work that does not depend on the light or the colour map. Baking
  /// again is faster with it, but it may be dropped at any time.
  std::shared_ptr<DrapeSamples> samples = nullptr;
};

} // namespace hillshade
