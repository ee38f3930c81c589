#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Base/Parallel.h"
#include "Core/Color/ColorTable.h"
#include "Core/Drape/PixelFinder.h"
#include "Core/Drape/Pixels.h"
#include "Core/Mesh/Mesh.h"

namespace hillshade {

/// A field that holds on to its memory, unless it is a view of someone else's.
struct OwnedField {
  Field field;
  std::shared_ptr<void> memory;

  /// Uninitialised rows of Rgba, float or double.
  template <class T>
  static OwnedField Of(Index columns, Index rows) {
    const auto buffer = std::make_shared<Buffer<T>>(columns * rows);
    OwnedField made = {{}, buffer};
    made.field.data = buffer->Data();
    made.field.type = std::is_same_v<T, Rgba>    ? ValueType::UInt8
                      : std::is_same_v<T, float> ? ValueType::Float
                                                 : ValueType::Double;
    made.field.components = std::is_same_v<T, Rgba> ? 4 : 1;
    made.field.layout.rowStride = columns;
    return made;
  }

  template <class T>
  T* Values() const {
    return std::static_pointer_cast<Buffer<T>>(memory)->Data();
  }
};

/// The image at a terrain's nodes: transparent or NaN at those that it does not cover.
struct Resampled {
  OwnedField values;
  bool overlaps = false;
  /// Of the pixels that were read. Empty for colours, and for a view.
  Interval pixelRange = {};
};

/// Each node gets the mean of the image over its own cell, or over a pixel's area if that is
/// larger, which interpolates linearly. With `nearest` it gets the pixel under it, as categories
/// need. An image on the grid's own lattice is viewed, not copied.
///
/// Categories cannot be averaged, but their colours can: with `nearest` and their table, a node
/// that is not in a view gets the mean colour over its cell, or that of the pixel under it if that
/// is larger.
Resampled Resample(const PixelFinder& finder, const Grid& grid, bool nearest,
                   const Execution& execution, const ColorTable* categories = nullptr);

/// The same for a tile or a window of a display. Of a large image it reads the coarsest level that
/// is as fine as the grid; `finder` is that of level 0.
Resampled ResampleForView(const PixelFinder& finder, const Grid& grid, bool nearest,
                          const Execution& execution, const ColorTable* categories = nullptr);

/// The same for a mesh, whose nodes lie at `positions` on the map. A node's cell is a square as
/// wide as its shortest edge.
Resampled Resample(const PixelFinder& finder, std::vector<Point2> positions,
                   const std::function<void(const FaceVisitor&)>& forEachFace, bool nearest,
                   const Execution& execution);

} // namespace hillshade
