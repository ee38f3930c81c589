#pragma once

#include "Bridge/Color/DerivedField.h"

namespace hillshade {

/// The grids of `terrain` with smooth heights on lattices as fine as the image, so that drawing
/// them keeps its resolution. Meshes are not refined. All ranks call it together.
FinerTerrain RefineForDrape(const Terrain& terrain, const PixelFinder& finder);

} // namespace hillshade
