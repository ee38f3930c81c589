#include "Core/Lod/Tiles.h"

#include <algorithm>

namespace hillshade {

Tiles::Tiles(const Surface& terrain, const PieceInWhole& place, const FineDrape* drape)
    : surface(terrain), inWhole(place), origin{place.first, {}} {
  // The texels start at the ghost node whose number is a multiple of the highest power of two. Up
  // to that level, they then cover the same nodes as those of the whole grid.
  for (int axis = 0; axis < 2; ++axis) {
    for (Index size = 2; size < inWhole.drawn[axis].begin; size *= 2) {
      const Index skip = (size - inWhole.first[axis] % size) % size;
      if (inWhole.first[axis] + skip + size / 2 <= inWhole.drawn[axis].begin) {
        origin.skipped[axis] = skip;
      }
    }
  }
  if (drape) {
    fine.emplace(surface, inWhole, *drape);
  }
}

bool Tiles::SetLook(const Appearance& look, const Execution& execution) {
  const Appearance wanted = fine ? fine->ForCoarseTiles(look, execution) : look;
  const bool changed = !pyramid || !(look == given);
  if (!pyramid || !Pyramid::Serves(appearance, wanted)) {
    pyramid.emplace(surface, appearance, origin);
  }
  given = look;
  appearance = wanted;
  return changed;
}

/// A tile's texels and its rim, counted from the piece's first texel.
Box Tiles::WindowOf(const QuadKey& tile) const {
  const auto along = [&](int axis) {
    const Index nodes = Index{1} << (TileBits + tile.level);
    const Index start = tile[axis] * nodes - origin.firstNode[axis] - origin.skipped[axis];
    const Index texels = origin.TexelsAlong(surface.grid, axis, tile.level);
    Index first = std::max<Index>(0, (start >> tile.level) - 1);
    Index end = std::min(texels, ((start + nodes - 1) >> tile.level) + 2);
    if (tile.level == 0) {
      first -= first == 0 && inWhole.gaps[axis][0] != 0 ? 1 : 0;
      end += end == texels && inWhole.gaps[axis][1] != 0 ? 1 : 0;
    }
    return Range{first, end};
  };
  return {along(0), along(1)};
}

void Tiles::BakeNodes(const Box& nodes, Rgba* pixels) const {
  const Index width = nodes.columns.Size();
  if (appearance.light) {
    BakeGrid(surface, appearance.paint, *appearance.light,
             {{nodes.columns.begin, width}, {nodes.rows.begin, nodes.rows.Size()}}, {pixels});
  } else {
    Painter painter(appearance.paint);
    for (Index j = nodes.rows.begin; j < nodes.rows.end; ++j) {
      std::copy_n(painter.Colors(appearance.paint.values, nodes.columns.begin, j, width), width,
                  pixels + nodes.At(nodes.columns.begin, j));
    }
  }
  if (appearance.paint.values.HoldsColors()) {
    std::transform(pixels, pixels + nodes.Size(), pixels, [](Rgba pixel) {
      return ChannelOf(pixel, 3) > 0 ? pixel | PackRgba(0, 0, 0) : 0;
    });
  }
}

void Tiles::BakeAcrossGaps(const Box& nodes, Rgba* pixels) const {
  const Box own = nodes & Box{{0, surface.grid.columns.Size()}, {0, surface.grid.rows.Size()}};
  if (own.Size() == nodes.Size()) {
    BakeNodes(nodes, pixels);
    return;
  }
  const Buffer<Rgba> baked(nodes.Size());
  const auto fill = [&](const Box& area, const Box& source) {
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
    if (const Box part = nodes & theirs; !part.Empty()) {
      other->BakeNodes(part.Moved(-theirs.columns.begin, -theirs.rows.begin), baked.Data());
      fill(part, part);
    }
  }
}

void Tiles::BakeFromNodes(Tile& tile) const {
  const int level = tile.key.level;
  const Box window = WindowOf(tile.key);
  for (int axis = 0; axis < 2; ++axis) {
    const Index firstNode =
        origin.firstNode[axis] + origin.skipped[axis] + window[axis].begin * (Index{1} << level);
    tile.layout.size[axis] = window[axis].Size();
    tile.layout.edge[axis] = static_cast<double>(firstNode) - 0.5 - StartOf(tile.key, axis);
    tile.layout.step[axis] = std::ldexp(1, level);
  }
  tile.pixels = Buffer<Rgba>(window.Size());
  if (!fine || !fine->SamplesAllLevels()) {
    BakeTexels(level, window, tile.pixels.Data());
    return;
  }
  const Buffer<Rgba> colors = fine->ColorsOf(given.paint, tile, [&](int axis) {
    const Axis& nodes = axis == 0 ? surface.grid.columns : surface.grid.rows;
    std::vector<double> middles;
    for (Index texel = window[axis].begin; texel < window[axis].end; ++texel) {
      const Index first = origin.skipped[axis] + (texel << level);
      const Index last = std::min(first + (Index{1} << level), nodes.Size()) - 1;
      middles.push_back((nodes[first] + nodes[last]) / 2);
    }
    return Axis(std::move(middles));
  });
  pyramid->Bake(level, window, tile.pixels.Data(), colors.Data());
}

void Tiles::BakeTexels(int level, const Box& texels, Rgba* pixels) const {
  if (level == 0 && appearance.roughness == 0) {
    BakeAcrossGaps(texels.Moved(origin.skipped[0], origin.skipped[1]), pixels);
  } else {
    pyramid->Bake(level, texels, pixels);
  }
}

void Tiles::Bake(const std::vector<Tile*>& tiles, const Execution& execution) {
  for (const Tile* tile : tiles) {
    pyramid->Prepare(tile->key.level, execution);
  }
  ParallelFor(static_cast<Index>(tiles.size()), Index{1} << (2 * TileBits), execution,
              [&]() -> Worker {
                return [&](Index begin, Index end) {
                  for (Index index = begin; index < end; ++index) {
                    if (Tile& tile = *tiles[index]; fine && fine->Bakes(tile.key.level)) {
                      fine->Bake(given, tile);
                    } else {
                      BakeFromNodes(tile);
                    }
                  }
                };
              });
}

} // namespace hillshade
