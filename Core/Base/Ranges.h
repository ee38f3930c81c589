#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Kernels/Kernels.h"

namespace hillshade {

/// Leaves out missing data.
Interval FiniteRange(const Field& field, Index columns, Index rows,
                     const Execution& execution = {});

/// Over the first `count` tuples of a contiguous scalar field, leaving out NaN and hidden nodes
/// only.
Interval FullRange(const Field& field, Index count, const Execution& execution = {});

/// Over the first `count` tuples of a contiguous RGBA field, leaving out hidden nodes.
ColorRanges RangesOfColors(const Field& field, Index count, const Execution& execution = {});

/// The same for two floats per tuple, leaving out NaN too; their length is last.
ColorRanges RangesOfPairs(const Field& field, Index count, const Execution& execution = {});

/// The values at `count` evenly spaced ranks, from the lowest to the highest. NaN is left out.
std::vector<double> QuantilesOf(std::vector<double> values, int count);

} // namespace hillshade
