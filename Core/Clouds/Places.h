#pragma once

#include "Core/Grid/Vector3.h"

namespace hillshade::clouds {

/// A point measured from the cloud's centre, in radii of the cloud. x is NaN if it is missing.
using Place = std::array<float, 3>;

/// Three signed 10-bit fractions. A normal is shorter than 1 as far as there is no surface.
using PackedNormal = std::uint32_t;
constexpr int NormalScale = 511;
constexpr PackedNormal MissingPoint = 1U << 31U;

inline PackedNormal PackNormal(const Point3& normal) {
  PackedNormal packed = 0;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const auto part =
        static_cast<int>(normal[axis] * NormalScale + std::copysign(0.5, normal[axis]));
    packed |= (static_cast<unsigned>(part) & 1023U) << (10 * axis);
  }
  return packed;
}

inline Vector3 UnpackNormal(PackedNormal packed) {
  const auto part = [&](unsigned axis) {
    return (static_cast<double>(((packed >> (10 * axis)) & 1023U) ^ 512U) - 512) / NormalScale;
  };
  return {part(0), part(1), part(2)};
}

/// Zero for a vector that has no direction.
inline Vector3 UnitVector(const Vector3& vector) {
  const double length = vector.Length();
  return length > 0 && length < Infinity ? vector * (1 / length) : Vector3();
}

inline Vector3 Widened(const Place& place) {
  return {place[0], place[1], place[2]};
}

} // namespace hillshade::clouds
