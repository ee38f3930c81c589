#include "Core/Lod/Tiles.h"

#include <algorithm>

namespace hillshade {

bool Tiles::SetLook(const Appearance& wanted) {
  const bool changed = !pyramid || !(wanted == appearance);
  if (!pyramid || !Pyramid::Serves(appearance, wanted)) {
    pyramid.emplace(surface, appearance, origin);
  }
  appearance = wanted;
  return changed;
}

TexelWindow Tiles::WindowOf(const QuadKey& tile) const {
  const auto along = [&](int axis, Index place) {
    const Index nodes = Index{1} << (TileBits + tile.level);
    const Index start = place * nodes - origin.firstNode[axis] - origin.skipped[axis];
    const Index texels = origin.TexelsAlong(surface.grid, axis, tile.level);
    Index first = std::max<Index>(0, (start >> tile.level) - 1);
    Index end = std::min(texels, ((start + nodes - 1) >> tile.level) + 2);
    if (tile.level == 0) {
      first -= first == 0 && gaps[axis][0] != 0 ? 1 : 0;
      end += end == texels && gaps[axis][1] != 0 ? 1 : 0;
    }
    return std::pair(first, end - first);
  };
  const auto [column, width] = along(0, tile.x);
  const auto [row, height] = along(1, tile.y);
  return {tile.level, column, row, width, height};
}

void Tiles::BakeNodes(const Rect& nodes, Rgba* pixels) const {
  const TexelWindow window = {0, nodes.columns.begin, nodes.rows.begin, nodes.columns.Size(),
                              nodes.rows.Size()};
  if (appearance.light) {
    BakeGrid(surface, appearance.paint, *appearance.light,
             {{window.column, window.width}, {window.row, window.height}}, {pixels});
  } else {
    Painter painter(appearance.paint);
    for (Index j = 0; j < window.height; ++j) {
      std::copy_n(
          painter.Colors(appearance.paint.values, window.column, window.row + j, window.width),
          window.width, pixels + j * window.width);
    }
  }
  if (appearance.paint.values.HoldsColors()) {
    std::transform(pixels, pixels + window.width * window.height, pixels, [](Rgba pixel) {
      return ChannelOf(pixel, 3) > 0 ? pixel | PackRgba(0, 0, 0) : 0;
    });
  }
}

void Tiles::BakeAcrossGaps(const Rect& nodes, Rgba* pixels) const {
  const Rect own = nodes & Rect{{0, surface.grid.columns.Size()}, {0, surface.grid.rows.Size()}};
  if (own.Size() == nodes.Size()) {
    BakeNodes(nodes, pixels);
    return;
  }
  const Buffer<Rgba> baked(nodes.Size());
  const auto fill = [&](const Rect& area, const Rect& source) {
    for (Index j = area.rows.begin; j < area.rows.end; ++j) {
      for (Index i = area.columns.begin; i < area.columns.end; ++i) {
        pixels[nodes.At(i, j)] =
            baked[source.At(std::clamp(i, source.columns.begin, source.columns.end - 1),
                            std::clamp(j, source.rows.begin, source.rows.end - 1))];
      }
    }
  };
  BakeNodes(own, baked.Data());
  fill(nodes, own);
  for (const auto& [other, theirs] : neighbors) {
    if (const Rect part = nodes & theirs; !part.Empty()) {
      other->BakeNodes(
          {part.columns.Moved(-theirs.columns.begin), part.rows.Moved(-theirs.rows.begin)},
          baked.Data());
      fill(part, part);
    }
  }
}

std::vector<Buffer<Rgba>> Tiles::Bake(const std::vector<QuadKey>& tiles,
                                      const Execution& execution) {
  for (const QuadKey& tile : tiles) {
    pyramid->Prepare(tile.level, execution);
  }
  std::vector<Buffer<Rgba>> images(tiles.size());
  ParallelFor(
      static_cast<Index>(tiles.size()), Index{1} << (2 * TileBits), execution, [&]() -> Worker {
        return [&](Index begin, Index end) {
          for (Index index = begin; index < end; ++index) {
            const TexelWindow window = WindowOf(tiles[index]);
            images[index] = Buffer<Rgba>(window.width * window.height);
            if (window.level == 0) {
              BakeAcrossGaps({Range{0, window.width}.Moved(window.column + origin.skipped[0]),
                              Range{0, window.height}.Moved(window.row + origin.skipped[1])},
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
