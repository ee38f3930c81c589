#pragma once

#include "Core/Furniture/ViewedMap.h"

#include <string>

class vtkImageData;

namespace hillshade {

/// Writes a screenshot of `map`, at any magnification, as a GeoTIFF. Its pixels must lie evenly on
/// the map. `crs` is that of the map's projection, if it has one. Throws Error, and then leaves any
/// file of that name as it was.
void WriteMapPicture(const std::string& path, vtkImageData* picture, const ViewedMap& map,
                     const std::string& crs);

} // namespace hillshade
