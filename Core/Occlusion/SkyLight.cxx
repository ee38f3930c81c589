#include "Core/Occlusion/SkyLight.h"

namespace hillshade {

void PlaneRun::Start(const float* heights, Index pitch, Index count) {
  size = count;
  BestRayKernels().differences(heights, 1, count, byColumn.Data());
  BestRayKernels().differences(heights, pitch, count, byRow.Data());
}

const float* PlaneRun::Toward(const Rays& rays) {
  BestRayKernels().combine(byColumn.Data(), byRow.Data(), rays.Uphill(), size, rises.Data());
  return rises.Data();
}

void SkyLightRun::Start(Index count) {
  size = count;
  directions = 0;
  std::fill_n(sums.Data(), count, 0.0F);
  std::fill_n(squares.Data(), count, 0.0F);
}

void SkyLightRun::Add(const float* horizons, const float* planes) {
  ++directions;
  BestRayKernels().addSkyLight(horizons, planes, lowest, size, sums.Data(), squares.Data());
}

void SkyLightRun::Finish(const float* heights, float* shares) const {
  const float each = 1 / static_cast<float>(directions);
  for (Index k = 0; k < size; ++k) {
    // The mean square of a plane's rise is half that of its slope.
    const float share = each * sums[k] / std::sqrt(1 + 2 * each * squares[k]);
    shares[k] = std::clamp(share, 0.0F, 1.0F) + (heights[k] - heights[k]);
  }
}

} // namespace hillshade
