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

  const std::string& Text() const { return wkt.empty() ? proj : wkt; }
};

class Block;

/// The CRS of the first rank whose `block` is not null. All ranks call this together.
Crs CrsOf(const Block* block, bool geographic);

/// From a terrain's coordinates to a drape's. A dataset that declares no CRS is taken to be in the
/// other's, or, if it is in degrees, in the other's longitudes and latitudes. Throws an Error that
/// names both if there is no way between them.
Reprojection ReprojectionBetween(const Crs& terrain, const Crs& drape);

} // namespace hillshade
