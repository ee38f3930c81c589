#pragma once

#include "Core/Grid/Box.h"
#include "Core/Shade/Bake.h"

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

/// The region is empty, or the bounds x min, x max, y min, y max. The picture has a pixel per node
/// of the region if MaxPixels allows, and otherwise keeps the ratio of columns to rows.
LayerImage PlanLayerImage(const Grid& grid, const LayerImageSettings& settings);

/// The pixels whose nodes a piece of the grid has, and those nodes as the piece numbers them.
struct LayerPart {
  Box pixels;
  Window window;
};

/// The piece starts at the node `first`; `nodes` count from there.
LayerPart PartOf(const LayerImage& image, const std::array<Index, 2>& first, const Box& nodes);

} // namespace hillshade
