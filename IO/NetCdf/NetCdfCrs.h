#pragma once

#include "IO/NetCdf/NetCdfAxes.h"

#include <ogr_spatialref.h>

namespace hillshade::io {

/// The CRS of a variable whose x is in `axisUnit`; empty if it has none. `mapping` is the variable
/// that its grid_mapping names, or null.
OGRSpatialReference NetCdfCrsOf(const GDALMDArray& variable, const NetCdfVariable& mapping,
                                const std::string& axisUnit);

/// A geostationary satellite's axes are scanning angles, and its CRS counts in metres. Gives the
/// metres in a unit of such an axis, and 0 for any other.
double MetersPerScanAngle(const OGRSpatialReference& crs, const std::string& axisUnit);

} // namespace hillshade::io
