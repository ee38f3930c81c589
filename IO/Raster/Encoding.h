#pragma once

#include "IO/Raster/Raster.h"

namespace hillshade::io {

/// How web maps pack heights into colours. State files store the places.
enum class Encoding { None, TerrainRgb, Terrarium };

/// The heights in the colours of a file. Throws Error if it has none.
std::unique_ptr<Raster> OpenEncoded(RasterFile& file, Encoding encoding, int samplingStep);

} // namespace hillshade::io
