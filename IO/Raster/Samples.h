#pragma once

#include "IO/Raster/Raster.h"

namespace hillshade::io {

/// Byte for colours; for numbers, Float32 unless that would lose digits.
GDALDataType UnpackedType(const RasterInfo& raster);

/// Raster::Fill, for memory that holds just `wanted`, in the raster's unpacked type.
bool ReadSamples(Raster& raster, const Lattice& lattice, const Box& wanted, Index timeStep,
                 const Execution& execution, void* values);

/// Makes a box of a canvas NaN, or transparent.
void Clear(const Canvas& canvas, const Box& box);

/// The values in the corners of the first layer.
std::array<double, 4> CornersOf(Raster& raster);

} // namespace hillshade::io
