#pragma once

#include "Core/Occlusion/EvenHeights.h"

namespace hillshade {

/// A box of nodes over which the ground metric, and the sun, are taken as those of its middle.
struct Band {
  Box nodes;
  /// On the map, and as a fractional node.
  Point2 middle;
  Point2 middleNode;
  SlopeScale scale;
  /// From the middle to a corner, in units of height.
  double radius;
};

/// Ground::ScaleAt, but finite at the poles.
SlopeScale ScaleOffPoles(const Ground& ground, const Point2& point);

/// That at one node of the mosaic.
SlopeScale ScaleOfNode(const EvenHeights& relief, Index column, Index row);

/// How much two points of the map differ in something, where 1 is the most that a band may.
using Misfit = std::function<double(const Point2&, const Point2&)>;

/// Cuts the mosaic until the metric is within `tolerance` of that of each band's middle, and until
/// any `misfit` allows it. The cuts depend only on the whole dataset's extent.
std::vector<Band> BandsOf(const EvenHeights& relief, double tolerance, const Misfit& misfit = {});

} // namespace hillshade
