#pragma once

#include "IO/Gdal/Folders.h"
#include "IO/Raster/Raster.h"

#include <gdal_priv.h>

namespace hillshade::io {

/// A file of flat bands under one geotransform: every format but netCDF. `folders` is null if the
/// dataset cannot be opened again by its name.
std::unique_ptr<RasterFile> BandFileOf(GDALDatasetUniquePtr dataset,
                                       std::shared_ptr<Folders> folders);

} // namespace hillshade::io
