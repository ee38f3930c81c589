#pragma once

#include "IO/NetCdf/NetCdfAxes.h"
#include "IO/Raster/Raster.h"

namespace hillshade::io {

/// The type of the stored numbers, which is unsigned if the attribute _Unsigned says so.
GDALDataType StoredTypeOf(const GDALMDArray& variable);

Packing PackingOf(const GDALMDArray& variable);

/// The unpacked values of a 1-D variable. Throws Error.
std::vector<double> ReadCoordinates(const GDALMDArray& variable);

} // namespace hillshade::io
