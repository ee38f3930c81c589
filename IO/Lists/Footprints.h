#pragma once

#include "IO/Lists/Part.h"

namespace hillshade::io {

/// Whether x and y are evenly spaced.
bool IsRegular(const RasterInfo& raster);

/// For Part::corners.
std::array<std::array<double, 4>, 2> FootprintOf(const RasterInfo& raster);

/// The raster's own CRS; for bare longitudes and latitudes, WGS 84.
OGRSpatialReference SystemOf(const RasterInfo& raster);

/// Sets Part::system. A part that declares no CRS has that of the first that does.
void NumberSystems(std::vector<Part>& parts);

/// Moves tiles east by a turn, if that closes a gap wider than the one that it opens.
void JoinAtDateLine(std::vector<Part>& parts);

bool HaveOneFootprint(const Part& one, const Part& other);

} // namespace hillshade::io
