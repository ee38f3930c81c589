#pragma once

#include "Core/Bake.h"

namespace hillshade {

/// An evenly spaced picture of a grid, with row 0 in the south, and the nodes under its pixels.
struct LayerImage {
  Window window;
  Point2 origin;
  Point2 spacing;
  /// Unit vectors.
  Point2 alongRow;
  Point2 alongColumn;
};

/// `region` is empty, or the bounds x min, x max, y min, y max. The picture has a pixel per node of
/// the region if `maxPixels` allows, and otherwise keeps the ratio of columns to rows.
LayerImage PlanLayerImage(const Grid& grid, const std::vector<double>& region, Index maxPixels);

} // namespace hillshade
