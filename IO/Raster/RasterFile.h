#pragma once

#include "IO/Gdal/Folders.h"
#include "IO/Raster/Raster.h"

namespace hillshade::io {

/// Opens a file on this machine. Throws Error with the cause; the caller adds the name.
std::unique_ptr<RasterFile> OpenRasterFile(const std::string& fileName,
                                           const std::shared_ptr<Folders>& folders);

/// Whether to take a file away from ParaView's own readers: true if its default variable can be
/// read and has a place, or if it is damaged and they could not read it either.
bool IsWorthClaiming(const std::string& fileName);

} // namespace hillshade::io
