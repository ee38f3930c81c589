#pragma once

#include "Core/CloudLod/DrawnCloud.h"
#include "Core/Lod/Projection.h"

namespace hillshade::clouds {

/// How a frame sees its clouds.
struct CloudView {
  /// Row-major: from the clouds' coordinates, once their z is lifted, to the eye's.
  std::array<double, 16> toEye{};
  /// From there.
  Projection lens;
  /// What z is multiplied by. At 0 the clouds lie flat, and higher points cover lower ones.
  double lift = 1;
  /// The side of a point's square, in pixels.
  double pointSize = 1;
  /// Whether points grow from that size until they meet.
  bool fillsGaps = true;
  /// The points of a cell that looks at most this many pixels wide are drawn as one.
  double tolerance = 1;
  /// On a globe: the planet hides what is behind it from the eye. Its radius is 0 otherwise.
  Point3 eye{};
  Point3 planetCenter{};
  double planetRadius = 0;

  bool operator==(const CloudView& other) const;
};

/// A leaf in view.
struct SeenLeaf {
  const Leaf* leaf;
  const DrawnCloud* cloud;
  int level;
  /// That of its points' discs, in the eye's unit; 0 unless they fill gaps.
  float radius;
  /// No point of it is further in front.
  double front;
  /// The pixels that it may cover.
  Range columns;
  Range rows;
};

/// A view in the terms that drawing needs. Each row is an affine function of a point's own
/// coordinates.
struct PixelCamera {
  using Row = std::array<double, 4>;

  explicit PixelCamera(const CloudView& view);

  static double At(const Row& row, const Point3& point) {
    return row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
  }

  /// Over w, these are pixels and a depth from 0 to 1.
  Row x{};
  Row y{};
  Row depth{};
  Row w{};
  /// Less for the point that covers another, in the eye's unit.
  Row behind{};
  /// Times w: the size of a pixel in that unit.
  double pixel = 0;
  /// The length there of a unit along each axis.
  Point3 stretch{};
};

/// The leaves in view, front to back, each at the level that it needs.
std::vector<SeenLeaf> LeavesInView(const std::vector<DrawnCloud>& clouds, const CloudView& view);

} // namespace hillshade::clouds
