#pragma once

#include "Core/Kernels.h"
#include "Core/Parallel.h"

namespace hillshade {

/// Over the first `count` tuples of a contiguous field, leaving out missing data.
Interval FiniteRange(const Field& field, Index count, const Execution& execution = {});

/// The same for floats that may be infinite: only NaN and hidden nodes are left out.
Interval FullRange(const Field& field, Index count, const Execution& execution = {});

/// Over the first `count` tuples of a contiguous RGBA field, leaving out hidden nodes.
ColorRanges RangesOfColors(const Field& field, Index count, const Execution& execution = {});

} // namespace hillshade
