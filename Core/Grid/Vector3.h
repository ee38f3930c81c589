#pragma once

#include "Core/Grid/Grid.h"

namespace hillshade {

/// A Point3 with arithmetic.
struct Vector3 : Point3 {
  Vector3() : Point3{} {}
  Vector3(double x, double y, double z) : Point3{x, y, z} {}
  Vector3(const Point3& point) : Point3(point) {} // NOLINT(google-explicit-constructor)

  Vector3 operator+(const Point3& b) const { return {X() + b[0], Y() + b[1], Z() + b[2]}; }
  Vector3 operator-(const Point3& b) const { return {X() - b[0], Y() - b[1], Z() - b[2]}; }
  Vector3 operator-() const { return {-X(), -Y(), -Z()}; }
  Vector3 operator*(double factor) const { return {X() * factor, Y() * factor, Z() * factor}; }
  double Dot(const Point3& b) const { return X() * b[0] + Y() * b[1] + Z() * b[2]; }
  Vector3 Cross(const Point3& b) const {
    return {Y() * b[2] - Z() * b[1], Z() * b[0] - X() * b[2], X() * b[1] - Y() * b[0]};
  }
  double SquaredLength() const { return Dot(*this); }
  double Length() const { return std::sqrt(SquaredLength()); }
  Vector3 Unit() const { return *this * (1 / Length()); }
  bool IsKnown() const { return !std::isnan(X()); }

private:
  double X() const { return (*this)[0]; }
  double Y() const { return (*this)[1]; }
  double Z() const { return (*this)[2]; }
};

} // namespace hillshade
