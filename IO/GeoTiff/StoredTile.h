#pragma once

#include "IO/GeoTiff/MapPiece.h"

namespace hillshade::io {

/// A whole tile of the layout's pixels, as the file holds it. Throws Error.
std::vector<char> StoredTile(std::vector<char> pixels, const MapLayout& layout,
                             const Storage& storage);

} // namespace hillshade::io
