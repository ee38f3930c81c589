#pragma once

#include "Bridge/Data/MapAxes.h"
#include "Core/Furniture/ViewedMap.h"

#include <optional>

class vtkRenderer;

namespace hillshade {

/// What a client knows of the terrain in a view.
struct ShownMap {
  /// Through the renderer's camera, in the pixels of the whole picture, of which the renderer may
  /// be drawing one tile. Nothing without a terrain, or for one that is no map.
  std::optional<ViewedMap> SeenIn(vtkRenderer* renderer) const;

  MapAxes axes;
  bool isLifted = false;
  /// The z of a flat map.
  double level = 0;
  /// The display's own transform, row-major.
  std::array<double, 16> toWorld{};
};

} // namespace hillshade
