#include "Core/Lod/Roughness.h"

namespace hillshade {

double FitRoughness(const std::vector<float>& coarse, const std::vector<float>& exact,
                    double slopeFactor) {
  if (coarse.empty() || exact.empty()) {
    return 0;
  }
  const auto meanUp = [&](const std::vector<float>& squares, double roughness) {
    double sum = 0;
    for (const float square : squares) {
      const auto up = static_cast<float>(1 / std::sqrt(1 + slopeFactor * slopeFactor * square));
      sum += up * LengthOnRoughGround(up, static_cast<float>(roughness));
    }
    return sum / static_cast<double>(squares.size());
  };
  const double wanted = meanUp(exact, 0);
  // Beyond this, the little relief that is left would be drawn as stains.
  Interval range = {0, 64};
  for (int step = 0; step < 14; ++step) {
    const double middle = range.Middle();
    (meanUp(coarse, middle) > wanted ? range.low : range.high) = middle;
  }
  return range.low;
}

} // namespace hillshade
