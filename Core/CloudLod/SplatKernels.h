#pragma once

#include "Core/CloudLod/CloudIndex.h"
#include "Core/Grid/Box.h"

namespace hillshade::clouds {

/// A square of pixels, row by row. A point seldom meets more than four, each with a few vectors.
struct alignas(64) PixelBlock {
  static constexpr Index Side = 4;
  template <class T>
  using PerPixel = std::array<T, Side * Side>;

  /// How far behind the point is that has the pixel; infinite if there is none.
  PerPixel<float> behind;
  PerPixel<float> depths;
  PerPixel<std::uint32_t> values;
};

/// Some rows of a picture, whose first block starts at a multiple of its side.
struct PixelBlocks {
  PixelBlock* blocks;
  /// In blocks.
  Range columns;
  Range rows;

  PixelBlock& At(Index column, Index row) const {
    return blocks[(row - rows.begin) * columns.Size() + column - columns.begin];
  }
};

/// The points of a leaf that are to be drawn.
struct LeafPoints {
  template <class T>
  using PerPoint = std::array<T, Leaf::MostPoints + 1>;

  Index count = 0;
  /// From the leaf's middle.
  std::array<PerPoint<float>, 3> offsets;
  PerPoint<std::uint32_t> values;
};

/// A PixelCamera, from those offsets.
struct LeafCamera {
  using Row = std::array<float, 4>;
  Row x, y, depth, w, behind;
  /// No point is less far behind.
  float front;
  /// Over w, the radius of a disc in pixels; and the same in the unit of `behind`.
  float radiusTimesW;
  float radius;
  /// In pixels.
  float halfSquare;
};

/// The vector code for one instruction set.
struct SplatKernels {
  /// Gives each pixel to the point that is least far behind there, or of equals to the first.
  void (*draw)(const LeafPoints&, const LeafCamera&, const PixelBlocks&);
  /// Whether all the pixels of some blocks have points that are at most that far behind.
  bool (*isCovered)(const PixelBlocks&, const Box& blocks, float behind);
};

const SplatKernels& BestSplatKernels();

} // namespace hillshade::clouds
