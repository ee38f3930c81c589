#pragma once

#include "Core/Grid/Grid.h"

#include <optional>

namespace hillshade {

/// How large unit steps along x, y and z look at most, in pixels, anywhere in a box.
struct Magnification {
  Point3 length{};
  /// Of a unit square in x and y.
  double area = 0;
};

/// A camera, as seen from a grid's own coordinates.
struct Projection {
  /// Row-major, to clip coordinates.
  std::array<double, 16> matrix{};
  /// In pixels.
  Point2 viewport{};

  /// Nothing if the box is out of sight; infinite if it reaches behind the eye.
  std::optional<Magnification> Measure(const std::array<Interval, 3>& box) const;
};

} // namespace hillshade
