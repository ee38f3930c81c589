#pragma once

#include "Core/Base/Parallel.h"
#include "IO/Raster/Raster.h"

namespace hillshade::io {

/// Byte for colours; for numbers, Float32 unless that would lose digits.
GDALDataType UnpackedType(const Raster& raster);

/// Reads the `wanted` part of a lattice into `values`, x fastest, unpacked and NaN where missing.
/// The file is read in its own order, a few blocks at a time, so little else is held in memory.
/// Returns false if the work was abandoned. Throws Error.
bool ReadSamples(Raster& raster, const Lattice& lattice, const Box& wanted, Index timeStep,
                 const Execution& execution, void* values);

} // namespace hillshade::io
