#pragma once

#include "Core/Base/RecentlyUsed.h"
#include "Core/Contours/HeightImage.h"
#include "Representations/Grid/GridDrawing.h"

#include <vtkTextureObject.h>

namespace hillshade {

using TileId = std::pair<const GridDrawing*, QuadKey>;

/// What a texture of that size counts as in a cache. Even the smallest takes memory.
inline Index CostOfTexture(Index texels) {
  return texels + 1024;
}

/// The heights under the tiles in view, for contour lines and the walls around holes.
class HeightTiles {
public:
  struct Entry {
    HeightTile tile;
    vtkSmartPointer<vtkTextureObject> texture = nullptr;
  };

  /// With its texture. Valid until the next call.
  const Entry& Uploaded(vtkRenderer* renderer, GridDrawing& grid, const QuadKey& tile);
  /// Draws a list that `camera` has planned.
  void Draw(GridDrawing& grid, const DrawList& list, const Projection& camera, HeightImage& image);

  void AddRims(GridDrawing& grid, DrawList& list, const DrawStyle& style);

  void Forget(const GridDrawing& grid, const QuadKey& tile) { entries.Forget({&grid, tile}); }
  void Clear() { entries.Clear(); }

private:
  Entry& Find(GridDrawing& grid, const QuadKey& tile);

  /// 70 MB, and as much in textures.
  static constexpr Index MostSamples = 17'500'000;
  RecentlyUsed<TileId, Entry> entries{MostSamples};
};

} // namespace hillshade
