#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Occlusion/RayKernels.h"

namespace hillshade {

/// The cosine-weighted share of the sky above a horizon whose tangent is `horizon`, toward one
/// azimuth, for ground that rises that way by `plane`. It lacks the factor of the normal's z.
inline double SkyAbove(double horizon, double plane) {
  const double cosine2 = 1 / (1 + horizon * horizon);
  return cosine2 - plane * (Pi / 2 - std::atan(horizon) - horizon * cosine2);
}

/// The tangent planes of a run of nodes. One per thread.
class PlaneRun {
public:
  explicit PlaneRun(Index longest) : byColumn(longest), byRow(longest), rises(longest) {}

  /// The heights need a node all around them.
  void Start(const float* heights, Index pitch, Index count);
  /// The tangent by which each plane rises toward the azimuth of `rays`.
  const float* Toward(const Rays& rays);

private:
  Index size = 0;
  Buffer<float> byColumn;
  Buffer<float> byRow;
  Buffer<float> rises;
};

/// Adds up the sky's light on a run of nodes, over three or more evenly spaced azimuths.
class SkyLightRun {
public:
  /// No sky is seen below the tangent `floor`.
  explicit SkyLightRun(Index longest, float floor = 0)
      : lowest(floor), sums(longest), squares(longest) {}

  void Start(Index count);
  void Add(const float* horizons, const float* planes);
  /// Writes exactly one share per node, NaN where its height is.
  void Finish(const float* heights, float* shares) const;

private:
  float lowest;
  Index size = 0;
  int directions = 0;
  Buffer<float> sums;
  Buffer<float> squares;
};

} // namespace hillshade
