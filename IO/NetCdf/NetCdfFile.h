#pragma once

#include "IO/Raster/Raster.h"

namespace hillshade::io {

/// Opens a GMT or CF netCDF file through GDAL's multidimensional interface, which keeps the true
/// coordinates of every axis. Throws NotARaster if no variable is a map.
std::unique_ptr<RasterFile> OpenNetCdfFile(const std::string& path);

} // namespace hillshade::io
