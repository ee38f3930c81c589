#pragma once

#include "Bridge/Pipeline/LevelSource.h"
#include "Core/Lod/Patches.h"
#include "Core/Lod/Tiles.h"
#include "Representations/Scene/Scene.h"

namespace hillshade {

/// One window of a large grid at one level: an ordinary terrain, with what draws it.
class LevelWindow {
public:
  LevelWindow(std::shared_ptr<const Terrain> heights, const LevelShape& level);
  LevelWindow(const LevelWindow&) = delete;
  LevelWindow& operator=(const LevelWindow&) = delete;

  /// In the level's nodes, with the halo.
  const Box& Nodes() const { return nodes; }

  /// Places are in nodes of level 0. In a hole this is the height of the nearest ground.
  double HeightAt(const Point2& place);
  /// Empty if all heights between the two corners are missing.
  Interval HeightsIn(const Point2& low, const Point2& high);

  /// Takes over the look of the scene's overview.
  void SetLook(const Scene& scene, Appearance look);
  /// Makes the means for texels of 2^`bits` nodes a side.
  void Prepare(int bits);
  /// Bakes a tile with such texels. Several threads may call it at once.
  void Bake(Tile& tile, int bits) const;

private:
  const Part& GetPart() const { return colored.terrain->Parts().front(); }
  void PrepareRelief();
  Paint PaintLike(const Scene& scene, Paint paint);

  ColoredTerrain colored;
  LevelShape shape;
  Box nodes;
  PieceInWhole inWhole;
  Tiles tiles;
  std::optional<HeightBounds> bounds;
  std::optional<Patches> relief;
  /// The window's own shadows and those from outside of it.
  Buffer<std::uint8_t> shadow;
  bool missesDrape = false;
};

/// The windows of a scene's LevelSource, read when first needed and dropped when long unused.
class LevelWindows {
public:
  explicit LevelWindows(Scene shown) : scene(std::move(shown)) {}

  LevelSource& Source() const { return *scene.levels; }

  /// The window that holds a square of the tiles' quadtree. Valid until the next Trim.
  LevelWindow& Of(const QuadKey& tile) { return *Find(tile).window; }

  /// Counts that window as used in this frame, if it is held.
  void Keep(const QuadKey& tile);

  /// `look` is that of the overview. Returns whether the tiles baked so far are out of date.
  bool SetLook(const Appearance& look);
  void Bake(const std::vector<Tile*>& tiles);

  /// Call it between frames. It keeps the windows of the last one.
  void Trim();

private:
  struct Entry {
    std::unique_ptr<LevelWindow> window;
    Index halo = 0;
    bool hasLook = false;
    std::uint64_t lastFrame = 0;
  };

  QuadKey KeyOf(const QuadKey& tile) const;
  Entry& Find(const QuadKey& tile);

  Scene scene;
  std::optional<Appearance> appearance;
  std::map<QuadKey, Entry> entries;
  std::uint64_t frame = 0;
};

} // namespace hillshade
