#pragma once

#include "Core/Base/Types.h"

#include <cmath>
#include <vector>

namespace hillshade {

/// Coarse heights lack the small slopes of the ground, so their normals are longer than the mean of
/// its normals, and brighter. The lost slopes are taken to grow with those that are left, which
/// spares lakes and plains. This is the length for a unit normal whose upward part is `up`.
inline float LengthOnRoughGround(float up, float roughness) {
  return 1 / std::sqrt(1 + roughness * (1 - up * up));
}

/// The roughness at which coarse normals face upward as much as the exact ones, in the mean. Both
/// are given as the squares of slopes, before `slopeFactor`.
double FitRoughness(const std::vector<float>& coarse, const std::vector<float>& exact,
                    double slopeFactor);

} // namespace hillshade
