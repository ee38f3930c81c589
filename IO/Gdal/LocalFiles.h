#pragma once

#include <gdal_priv.h>

#include <string>

namespace hillshade::io {

/// The name of the GDAL driver for a file, among those that we use; empty if there is none.
std::string DriverFor(const std::string& path);

/// Opens a raster, having checked that neither it nor any file that it leads to makes GDAL reach
/// the network or run code.  Throws Error.
GDALDatasetUniquePtr OpenLocalRaster(const std::string& path);

/// The same for GDAL's multidimensional view of a netCDF file.
GDALDatasetUniquePtr OpenLocalNetCdf(const std::string& path);

} // namespace hillshade::io
