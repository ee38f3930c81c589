#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Color/Paint.h"
#include "Core/Slopes/SlopeCursor.h"

namespace hillshade {

/// Which nodes of an axis become pixels, in the pixels' order.
class Span {
public:
  /// `count` adjacent nodes.
  Span(Index firstNode, Index count) : first(firstNode), size(count), cover(count) {}
  /// Any nodes, in any order.
  explicit Span(std::vector<Index> nodes);

  Index Size() const { return size; }
  Index operator[](Index pixel) const { return picks.empty() ? first + pixel : picks[pixel]; }
  bool IsAdjacent() const { return picks.empty(); }
  /// The nodes, unless they are adjacent.
  const Index* Picks() const { return picks.data(); }
  /// The start and the length of the shortest run of nodes that holds them all.
  Index First() const { return first; }
  Index Cover() const { return cover; }

private:
  Index first = 0;
  Index size = 0;
  Index cover = 0;
  std::vector<Index> picks;
};

struct Window {
  Span columns;
  Span rows;
};

/// Row-major outputs with one entry per pixel. All but `pixels` may be null.
struct Canvas {
  Rgba* pixels = nullptr;
  float* shade = nullptr;
  /// The heights under the pixels, not finite where missing: doubles for a wide field, else floats.
  void* heights = nullptr;
  /// Needs `shade`, and a light with shadows.
  float* shadow = nullptr;
};

/// Shades a window of a grid in one pass over its heights. Returns false if abandoned.
bool BakeGrid(const Surface& surface, const Paint& paint, const Light& light, const Window& window,
              const Canvas& canvas, const Execution& execution = {});

/// Shades `count` points whose slopes are in Buffers. `paint.values` must not be empty. `placeOf`
/// gives a point's position on the map, for its own sun.
bool BakePoints(const Facing& slopes, Index count, const Paint& paint, const Light& light,
                const Canvas& canvas, const Execution& execution,
                const std::function<Point2(Index)>& placeOf);

} // namespace hillshade
