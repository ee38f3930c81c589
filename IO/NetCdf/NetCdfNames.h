#pragma once

#include <gdal_priv.h>

namespace hillshade::io {

// What a variable is, by CF's attributes or else by the names that models give.

/// 0 for longitudes, 1 for latitudes, otherwise NetCdfAxes::None.
int GeographicAxisOf(const GDALMDArray& variable);

/// The same for the x and y of a plane.
int PlaneAxisOf(const GDALMDArray& variable);

bool HoldsTimes(const GDALMDArray& variable);

/// The larger, the likelier the variable is the terrain; 0 if nothing says so.
int TerrainScore(const GDALMDArray& variable);

} // namespace hillshade::io
