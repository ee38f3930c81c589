#pragma once

#include <string>

namespace hillshade::io {

/// Throws Error if a classic netCDF file is shorter than its header says, or if that header is
/// damaged. The netCDF library reads zeros beyond the end of such a file, and reports nothing.
void RequireWholeNetCdf(const std::string& path);

/// Whether a file is classic netCDF with 64-bit counts, as parallel models write.
bool IsCdf5(const std::string& path);

} // namespace hillshade::io
