#pragma once

#include "IO/Raster/Encoding.h"
#include "IO/Raster/Raster.h"

namespace hillshade::io {

/// State files store the places.
enum class FilesAre { Auto, Tiles, TimeSteps };

/// Opens one file, or several as one. It has the variables of the first. Throws FileError.
std::unique_ptr<RasterFile> OpenFileList(std::vector<std::string> files, FilesAre filesAre,
                                         Encoding encoding);

} // namespace hillshade::io
