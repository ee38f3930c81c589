#pragma once

#include "Core/Geo/MapField.h"

namespace hillshade {

/// Coarse heights of a whole map, by which a display tells which labels a hill hides.
struct Skyline {
  static constexpr Index Side = 192;

  MapExtent extent;
  /// Side x Side, row by row; NaN where missing.
  std::vector<double> heights;

  /// The places of the heights.
  static std::vector<Point2> PlacesIn(const MapExtent& extent);

  /// Whether the ground rises above the ray from `from` along `direction`, within `reach` times
  /// that. The cells around its start are too coarse to tell, and do not count.
  bool Blocks(const Point3& from, const Point3& direction, double reach) const;
};

} // namespace hillshade
