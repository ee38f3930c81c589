#pragma once

#include "Core/Color/Paint.h"

namespace hillshade::clouds {

/// Gives chosen points their unshaded colours, each from its own value. One per thread.
class PointPainter {
public:
  /// Missing values come out transparent, unless the paint has something under them.
  void Colors(const Paint& paint, const std::uint32_t* ids, Index count, Rgba* colors);

private:
  /// Room for a run of one layer's values, side by side.
  struct Run {
    Field Take(const Field& field, const std::uint32_t* ids, Index count) const;

    Buffer<std::uint64_t> values{ChunkSize, 0};
    Buffer<std::uint8_t> flags{ChunkSize, 0};
  };

  Run over;
  Run under;
  /// The paint that was last asked for, and the same with the values of those runs.
  const Paint* source = nullptr;
  Paint gathered;
  std::shared_ptr<Paint> gatheredUnder = std::make_shared<Paint>();
  std::optional<Painter> painter;
};

} // namespace hillshade::clouds
