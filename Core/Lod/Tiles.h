#pragma once

#include "Core/Grid/Rect.h"
#include "Core/Lod/Pyramid.h"

#include <tuple>

namespace hillshade {

/// A square of a quadtree over a grid. Level 0 is the finest.
struct QuadKey {
  int level = 0;
  Index x = 0;
  Index y = 0;

  bool operator<(const QuadKey& other) const {
    return std::tie(level, x, y) < std::tie(other.level, other.x, other.y);
  }
  QuadKey Child(int index) const { return {level - 1, 2 * x + index % 2, 2 * y + index / 2}; }
};

/// The texels along a side of a tile, as a power of two.
constexpr int TileBits = 8;

/// Bakes the textures of a grid's tiles.
class Tiles {
public:
  /// `terrain` must outlive this.
  explicit Tiles(const Surface& terrain, const TexelOrigin& start = {}, const Gaps& beside = {})
      : surface(terrain), origin(start), gaps(beside) {}
  Tiles(const Tiles&) = delete;
  Tiles& operator=(const Tiles&) = delete;

  /// Tiles are numbered as in the whole grid, and texels from here.
  const TexelOrigin& Origin() const { return origin; }

  /// Lets the rim across a gap have the colours of a piece there, which must outlive this; where
  /// there is none, it repeats the edge. `nodes` count from this grid's first.
  void AddNeighbor(const Tiles& other, const Rect& nodes) { neighbors.emplace_back(&other, nodes); }

  /// Returns whether the textures baked so far are out of date.
  bool SetLook(const Appearance& wanted);

  /// A tile's texels, with a rim of its neighbours' so that filtering leaves no seam.
  TexelWindow WindowOf(const QuadKey& tile) const;

  /// The pixels of each tile's window: opaque, or 0 in holes.
  std::vector<Buffer<Rgba>> Bake(const std::vector<QuadKey>& tiles, const Execution& execution);

private:
  void BakeNodes(const Rect& nodes, Rgba* pixels) const;
  void BakeAcrossGaps(const Rect& nodes, Rgba* pixels) const;

  const Surface& surface;
  TexelOrigin origin;
  Gaps gaps;
  std::vector<std::pair<const Tiles*, Rect>> neighbors;
  Appearance appearance;
  std::optional<Pyramid> pyramid;
};

} // namespace hillshade
