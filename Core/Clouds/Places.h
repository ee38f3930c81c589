#pragma once

#include "Core/Grid/Grid.h"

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

inline Point3 UnpackNormal(PackedNormal packed) {
  const auto part = [&](unsigned axis) {
    return (static_cast<double>(((packed >> (10 * axis)) & 1023U) ^ 512U) - 512) / NormalScale;
  };
  return {part(0), part(1), part(2)};
}

inline double SquaredLength(const Point3& vector) {
  return vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
}

/// a + factor b
inline Point3 Along(const Point3& a, double factor, const Point3& b) {
  return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
}

/// Zero for a vector that has no direction.
inline Point3 UnitVector(const Point3& vector) {
  const double length = std::sqrt(SquaredLength(vector));
  return length > 0 && length < Infinity ? Along({}, 1 / length, vector) : Point3{};
}

inline Point3 Widened(const Place& place) {
  return {place[0], place[1], place[2]};
}

} // namespace hillshade::clouds
