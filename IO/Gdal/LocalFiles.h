#pragma once

#include "IO/Gdal/Folders.h"

#include <gdal_priv.h>

#include <string>

namespace hillshade::io {

/// Opens a raster, having checked that neither it nor any file that it leads to makes GDAL reach
/// the network or run code. `part` is GDAL's name of a subdataset in it. Throws Error.
GDALDatasetUniquePtr OpenLocalRaster(const std::string& path, Folders& folders,
                                     const std::string& part = "");

/// The same for GDAL's multidimensional view of a netCDF file.
std::shared_ptr<GDALDataset> OpenLocalNetCdf(const std::string& path);

} // namespace hillshade::io
