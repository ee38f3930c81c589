#pragma once

#include "Bridge/Pipeline/LevelSource.h"
#include "Core/Lod/Patches.h"
#include "Core/Lod/Tiles.h"
#include "Representations/Scene/Scene.h"

namespace hillshade {

/// The texels of 2^`bits` nodes of a level that cover a tile, with their rim. Texel 0 starts at
/// node 0.
Box TexelsUnder(const QuadKey& tile, const LevelShape& shape, int bits);

/// The finished pixels of some nodes of a level.
struct LevelPicture {
  LevelShape shape;
  Box nodes;
  Buffer<Rgba> pixels;
  /// In place of those, below level 0.
  std::vector<Tile> fineTiles = {};

  /// Gives a tile of that level, or of a finer one, the pixels that cover it.
  void CutOut(Tile& tile) const;
};

/// One window of a large grid at one level: an ordinary terrain, with what draws it. One thread may
/// ask for its heights while another shades it.
class LevelWindow {
public:
  LevelWindow(std::shared_ptr<const Terrain> heights, const LevelShape& level);
  LevelWindow(const LevelWindow&) = delete;
  LevelWindow& operator=(const LevelWindow&) = delete;

  /// In the level's nodes, with the halo.
  const Box& Nodes() const { return nodes; }
  const LevelShape& Shape() const { return shape; }

  /// Places are in nodes of level 0. In a hole this is the height of the nearest ground.
  double HeightAt(const Point2& place);
  /// The same, but NaN in a hole.
  double GroundAt(const Point2& place) const;
  /// Empty if all heights between the two corners are missing.
  Interval HeightsIn(const Point2& low, const Point2& high);

  /// The paint of the overview, with this window's values.
  Paint PaintLike(const ColoredTerrain& overview, const Painting& painting, const Paint& paint) {
    return painting.OnWindow(overview, colored, paint);
  }
  /// Has Shade bake these tiles below level 0 in place of nodes. `drape` must outlive that.
  void Subdivide(const FineDrape& drape, const std::vector<QuadKey>& keys);
  /// Finds the window's own shadows for the overview's light, and bakes some of its nodes. `source`
  /// must be the one that it was read from.
  LevelPicture Shade(const Box& wanted, Appearance look, const SunClock& clock, LevelSource& source,
                     const Execution& execution);

  /// For the overview, whose light is the scene's, and whose tiles may be coarser than its nodes.
  void SetLook(const Appearance& look);
  /// `level` is the overview's.
  void Bake(const std::vector<Tile*>& wanted, int level);

private:
  const Part& GetPart() const { return colored.terrain->Parts().front(); }
  AreaTaps TapsAt(const Point2& place, int axis) const;
  void PrepareRelief();
  LevelPicture BakeFineTiles(const Appearance& look, const Grid& lattice,
                             const Execution& execution);

  ColoredTerrain colored;
  LevelShape shape;
  Box nodes;
  PieceInWhole inWhole;
  Tiles tiles;
  const FineDrape* fine = nullptr;
  std::optional<HeightBounds> bounds;
  std::optional<Patches> relief;
  /// They keep their samples of the drape for the next look.
  std::vector<Tile> fineTiles;
};

} // namespace hillshade
