#pragma once

#include "Core/Drape/PixelFinder.h"

#include <string>

namespace hillshade {

/// What a dataset says about its x and y. Any text may be empty.
struct Crs {
  std::string wkt;
  std::string proj;
  std::string axisUnit;
  bool geographic = false;
};

class Block;

/// That of the first rank that has a block. All ranks call this together.
Crs CrsOf(const Block* block, bool geographic);

/// From a terrain's coordinates to a drape's. One that declares none has the other's, or its
/// longitudes and latitudes. Throws an Error that names both if there is no way between them.
Reprojection ReprojectionBetween(const Crs& terrain, const Crs& drape);

} // namespace hillshade
