#pragma once

#include "IO/MapPiece.h"

namespace hillshade::io {

/// Writes the pieces as one tiled, compressed GeoTIFF, north up unless the grid is rotated. An
/// existing file is replaced only once the new one is whole. Throws Error.
void WriteGeoTiff(const std::string& fileName, const std::vector<MapPiece>& pieces);

} // namespace hillshade::io
