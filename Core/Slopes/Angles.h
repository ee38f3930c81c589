#pragma once

#include "Core/Base/Types.h"

namespace hillshade {

// Both read whole vectors of the slopes `p` and `q`, so those live in Buffers, and write exactly
// `count` angles, within 0.0001 degrees and NaN where `p` is.

/// The steepness, from 0 to 90.
void SlopeDegrees(const float* p, const float* q, Index count, float* degrees);

/// The compass direction of descent, from 0 to under 360; NaN on flat ground.
void AspectDegrees(const float* p, const float* q, Index count, float* degrees);

} // namespace hillshade
