#pragma once

#include "Core/Lod/DrapeTiles.h"

namespace hillshade {

/// Bakes the textures of a grid's tiles.
class Tiles {
public:
  /// `terrain`, the whole lattice and any `drape` must outlive this.
  Tiles(const Surface& terrain, const PieceInWhole& place, const FineDrape* drape = nullptr);
  Tiles(const Tiles&) = delete;
  Tiles& operator=(const Tiles&) = delete;

  Subdivision GetSubdivision() const { return fine ? fine->GetSubdivision() : Subdivision(); }

  /// Names a piece across a gap, from which the rim there takes its colours; without one, the rim
  /// repeats the edge. It must outlive this. `nodes` count from this grid's first.
  void AddNeighbor(const Tiles& other, const Box& nodes) { neighbors.emplace_back(&other, nodes); }

  /// Returns whether the textures baked so far are out of date.
  bool SetLook(const Appearance& look, const Execution& execution = {});

  /// Gives each tile its layout and its pixels.
  void Bake(const std::vector<Tile*>& tiles, const Execution& execution);

  /// Bakes any box of texels of a level that is prepared. Several threads may call it at once.
  void BakeTexels(int level, const Box& texels, Rgba* pixels) const;
  void Prepare(int level, const Execution& execution) { pyramid->Prepare(level, execution); }

private:
  Box WindowOf(const QuadKey& tile) const;
  void BakeFromNodes(Tile& tile) const;
  void BakeNodes(const Box& nodes, Rgba* pixels) const;
  void BakeAcrossGaps(const Box& nodes, Rgba* pixels) const;

  const Surface& surface;
  PieceInWhole inWhole;
  TexelOrigin origin;
  std::vector<std::pair<const Tiles*, Box>> neighbors;
  /// As it was set, and as the tiles that are baked from the nodes have it.
  Appearance given;
  Appearance appearance;
  std::optional<Pyramid> pyramid;
  std::optional<DrapeTiles> fine;
};

} // namespace hillshade
