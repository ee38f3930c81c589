#pragma once

#include "IO/NetCdf/NetCdfAxes.h"
#include "IO/Raster/Raster.h"

namespace hillshade::io {

/// The times in a variable, in the order of the file, with their unit. Throws Error.
TimeAxis ReadTimeAxis(const GDALMDArray& variable);

} // namespace hillshade::io
