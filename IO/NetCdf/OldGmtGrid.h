#pragma once

#include "IO/Raster/Raster.h"

#include <gdal_priv.h>

namespace hillshade::io {

/// A grid of GMT 3, which is one long row of heights beside its size and ranges. Null if the file
/// is not one. Throws Error.
std::unique_ptr<RasterFile> OpenOldGmtGrid(const std::shared_ptr<GDALDataset>& dataset);

} // namespace hillshade::io
