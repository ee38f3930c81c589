#pragma once

#include "Core/Contours/HeightImage.h"
#include "Representations/Grid/GridDrawing.h"

#include <vtkTextureObject.h>

namespace hillshade {

/// The heights under the tiles in view, for contour lines and the walls around holes.
class HeightTiles {
public:
  struct Entry {
    HeightTile tile;
    vtkSmartPointer<vtkTextureObject> texture = nullptr;
    std::uint64_t lastUse = 0;
  };

  /// With its texture. Valid until the next call.
  const Entry& Uploaded(vtkRenderer* renderer, GridDrawing& grid, const QuadKey& tile);
  /// Draws a list that `camera` has planned.
  void Draw(GridDrawing& grid, const DrawList& list, const Projection& camera, HeightImage& image);

  void AddRims(GridDrawing& grid, DrawList& list, const DrawStyle& style);

  void Forget(const GridDrawing& grid, const QuadKey& tile) { entries.erase({&grid, tile}); }
  void Clear() { entries.clear(); }

private:
  Entry& Find(GridDrawing& grid, const QuadKey& tile);

  std::map<std::pair<const GridDrawing*, QuadKey>, Entry> entries;
  std::uint64_t uses = 0;
};

} // namespace hillshade
