#pragma once

#include "Core/Grid/Vector3.h"

#include <optional>

namespace hillshade {

class GridOnGlobe;

/// How large unit steps along x, y and z look at most, in pixels, anywhere in a box.
struct Magnification {
  Point3 length{};
  /// Of a unit square in x and y.
  double area = 0;
};

/// A camera, as seen from a grid's own coordinates.
struct Projection {
  using Clip = std::array<double, 4>;

  /// Row-major, to clip coordinates.
  std::array<double, 16> matrix{};
  /// In pixels.
  Point2 viewport{};
  /// If there is one, the matrix starts from the places that it gives those coordinates.
  const GridOnGlobe* globe = nullptr;
  /// The part of the picture's height, from -1 to 1, outside which all counts as out of sight.
  Interval band = {-1, 1};

  /// Nothing if the box is out of sight; infinite if it reaches behind the eye.
  std::optional<Magnification> Measure(const std::array<Interval, 3>& box) const;

  // The rest is in the coordinates that the matrix starts from.

  Vector3 Row(std::size_t row) const {
    return {matrix[4 * row], matrix[4 * row + 1], matrix[4 * row + 2]};
  }
  Clip ToClip(const Point3& point) const {
    return {Row(0).Dot(point) + matrix[3], Row(1).Dot(point) + matrix[7],
            Row(2).Dot(point) + matrix[11], Row(3).Dot(point) + matrix[15]};
  }
  /// Of the left, right, lower, upper and near planes.
  static constexpr std::size_t PlaneCount = 5;
  /// Negative beyond that plane.
  double Within(const Clip& clip, std::size_t plane) const {
    const std::array<double, PlaneCount> places = {-1, 1, band.low, band.high, -1};
    return (clip[plane / 2] - places[plane] * clip[3]) * (plane % 2 == 0 ? 1 : -1);
  }
  bool IsParallel() const { return Row(3).Dot(Row(3)) == 0; }
  /// The point that has these clip coordinates x, y and w; in a parallel view, x, y and z.
  Vector3 PointAt(const Clip& clip) const;
  /// Toward the eye of a parallel view, of unit length.
  Vector3 Backward() const;

  /// Widens `most` to how large three steps look from a point in front of the eye.
  void Magnify(const Clip& point, const std::array<Vector3, 3>& steps, Magnification& most) const;
};

} // namespace hillshade
