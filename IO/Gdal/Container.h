#pragma once

#include "IO/Gdal/Folders.h"
#include "IO/Raster/Raster.h"

namespace hillshade::io {

/// Opens a file of bands, or one of subdatasets, such as the tables of a GeoPackage, which become
/// its variables. Throws Error.
std::unique_ptr<RasterFile> OpenGdalFile(const std::string& path,
                                         const std::shared_ptr<Folders>& folders);

} // namespace hillshade::io
