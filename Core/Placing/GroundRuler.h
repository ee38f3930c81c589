#pragma once

#include "Core/Geo/Ground.h"

namespace hillshade {

/// Measures segments that are straight on the map. One per thread.
class GroundRuler {
public:
  explicit GroundRuler(const Ground& measured)
      : ground(measured), isEven(!ground.VariesWithY() && !ground.VariesWithX()) {}

  /// In metres.
  double Length(const Point2& from, const Point2& to);

private:
  /// A step at a place, in metres toward east and north.
  Point2 OnGround(const Point2& step, const Point2& place);

  const Ground& ground;
  bool isEven;
  /// The band of latitude that was last used, and the metres in a unit of x and y at its edges.
  double band = Missing;
  std::array<Point2, 2> atEdges{};
};

} // namespace hillshade
