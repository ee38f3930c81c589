#pragma once

#include "Core/Drape/PixelFinder.h"
#include "Core/Geo/MapField.h"

namespace hillshade {

/// A faster stand-in for `exact`, for about `count` points within `extent`. It interpolates on
/// biquadratic patches, each of which is tested where its error is largest. Points on a patch that
/// is off by more than `tolerance` along x or y, as at a date line, still go through `exact`.
Reprojection PatchedTransform(const Reprojection& exact, const MapExtent& extent, Index count,
                              const Point2& tolerance);

} // namespace hillshade
