#include "Core/Tiles.h"

#include <algorithm>

namespace hillshade {

bool Tiles::SetLook(const Look& wanted) {
  const bool changed = !pyramid || !(wanted == look);
  if (!pyramid || !Pyramid::Serves(look, wanted)) {
    pyramid.emplace(surface, look, origin);
  }
  look = wanted;
  return changed;
}

TexelWindow Tiles::WindowOf(const QuadKey& tile) const {
  const auto along = [&](int axis, Index place) {
    const Index nodes = Index{1} << (TileBits + tile.level);
    const Index start = place * nodes - origin.firstNode[axis] - origin.skipped[axis];
    const Index first = std::max<Index>(0, (start >> tile.level) - 1);
    const Index end = std::min(origin.TexelsAlong(surface.grid, axis, tile.level),
                               ((start + nodes - 1) >> tile.level) + 2);
    return std::pair(first, end - first);
  };
  const auto [column, width] = along(0, tile.x);
  const auto [row, height] = along(1, tile.y);
  return {tile.level, column, row, width, height};
}

void Tiles::BakeNodes(const TexelWindow& window, Rgba* pixels) const {
  if (look.light) {
    BakeGrid(surface, look.paint, *look.light,
             {{window.column, window.width}, {window.row, window.height}}, {pixels});
  } else {
    Painter painter(look.paint);
    for (Index j = 0; j < window.height; ++j) {
      std::copy_n(painter.Colors(look.paint.values, window.column, window.row + j, window.width),
                  window.width, pixels + j * window.width);
    }
  }
  if (look.paint.values.HoldsColors()) {
    std::transform(pixels, pixels + window.width * window.height, pixels, [](Rgba pixel) {
      return ChannelOf(pixel, 3) > 0 ? pixel | PackRgba(0, 0, 0) : 0;
    });
  }
}

std::vector<Buffer<Rgba>> Tiles::Bake(const std::vector<QuadKey>& tiles,
                                      const Execution& execution) {
  for (const QuadKey& tile : tiles) {
    pyramid->Prepare(tile.level, execution);
  }
  std::vector<Buffer<Rgba>> images(tiles.size());
  ParallelFor(static_cast<Index>(tiles.size()), Index{1} << (2 * TileBits), execution,
              [&]() -> Worker {
                return [&](Index begin, Index end) {
                  for (Index index = begin; index < end; ++index) {
                    const TexelWindow window = WindowOf(tiles[index]);
                    images[index] = Buffer<Rgba>(window.width * window.height);
                    if (window.level == 0) {
                      BakeNodes({0, window.column + origin.skipped[0],
                                 window.row + origin.skipped[1], window.width, window.height},
                                images[index].Data());
                    } else {
                      pyramid->Bake(window, images[index].Data());
                    }
                  }
                };
              });
  return images;
}

} // namespace hillshade
