#pragma once

#include "IO/Raster/Raster.h"

#include <gdal_priv.h>

namespace hillshade::io {

/// A file of flat bands under one geotransform: every format but netCDF.
std::unique_ptr<RasterFile> BandFileOf(GDALDatasetUniquePtr dataset);

} // namespace hillshade::io
