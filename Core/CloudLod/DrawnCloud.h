#pragma once

#include "Core/CloudLod/CloudIndex.h"
#include "Core/CloudLod/PointPainter.h"
#include "Core/Grid/Box.h"

#include <mutex>

namespace hillshade::clouds {

struct PaintedPoint {
  /// From the middle of its leaf, so that single precision holds at any coordinates.
  std::array<float, 3> offset;
  Rgba color;
};

/// One cloud of a picture. The points of a coarse level lie far apart in its arrays, and fetching
/// them would take most of a frame, so it keeps those that it has fetched.
class DrawnCloud {
public:
  DrawnCloud(const CloudIndex& levels, Field places, std::uint32_t firstNumber)
      : index(&levels), points(std::move(places)), first(firstNumber) {}

  /// Returns whether that differs from the last one.
  bool SetPaint(const Paint& wanted);
  const Paint& GetPaint() const { return paint; }

  /// Writes some of a leaf's points to `loaded`. It needs a paint. Threads may call it together.
  void Load(const Leaf& leaf, const Range& wanted, PointPainter& painter,
            PaintedPoint* loaded) const;

  const CloudIndex* index;
  Field points;
  /// The number of its first point among those of all the clouds.
  std::uint32_t first;

private:
  struct Kept {
    std::mutex busy;
    std::vector<PaintedPoint> points;
  };

  void Fetch(const Leaf& leaf, const Range& wanted, PointPainter& painter,
             PaintedPoint* fetched) const;

  Paint paint;
  /// The first points of each leaf, and at most half of them.
  mutable std::vector<Kept> kept;
};

} // namespace hillshade::clouds
