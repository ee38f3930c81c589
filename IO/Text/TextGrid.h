#pragma once

#include "IO/Gdal/Folders.h"

#include <gdal_priv.h>

#include <string>

namespace hillshade::io {

/// Opens an ESRI ASCII grid or an XYZ file. GDAL reads any word in these as 0, and refuses much
/// that editors and spreadsheets add, so the text is proofread first and GDAL gets a tidied copy
/// if it needs one. Throws Error with the line at fault, or NotARaster.
GDALDatasetUniquePtr OpenTextGrid(const std::string& path, Folders& folders);

} // namespace hillshade::io
