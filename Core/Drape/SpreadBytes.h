#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Base/Parallel.h"
#include "Core/Grid/Grid.h"

namespace hillshade {

/// Interpolates a byte per node of `coarse` linearly to the nodes of `fine`, which lies within it
/// and has parallel axes. The bytes in holes are not used.
Buffer<std::uint8_t> SpreadBytes(const Grid& coarse, const std::uint8_t* bytes, const Grid& fine,
                                 const Execution& execution);

} // namespace hillshade
