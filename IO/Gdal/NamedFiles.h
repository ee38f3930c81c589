#pragma once

#include <string>
#include <vector>

namespace hillshade::io {

/// Gives `name` back, or throws Error if GDAL would take it for an address or a connection string.
std::string LocalName(const std::string& name);

/// The rasters that a VRT reads. Throws Error if it asks for code, or for anything but local files.
std::vector<std::string> SourcesOfVrt(const std::string& path);

/// Every word of a label that could name a file, as a path. Throws Error for one that is not local.
std::vector<std::string> PathsInLabel(const std::string& path);

} // namespace hillshade::io
