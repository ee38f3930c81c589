#include "Representations/Grid/LevelWindow.h"

#include "Bridge/Data/Extents.h"
#include "Bridge/Ranks/Threads.h"
#include "Bridge/Shade/Shading.h"
#include "Core/Lod/FarShadows.h"

namespace hillshade {
namespace {

/// Gives a tile the layout and the memory for those texels of 2^`bits` nodes.
void LayOutTexels(const Box& texels, const LevelShape& shape, int bits, Tile& tile) {
  tile.layout.inDistances = false;
  for (int axis = 0; axis < 2; ++axis) {
    tile.layout.size[axis] = texels[axis].Size();
    tile.layout.edge[axis] =
        shape.PlaceOf(axis, static_cast<double>(texels[axis].begin << bits) - 0.5) -
        std::floor(StartOf(tile.key, axis));
    tile.layout.step[axis] = std::ldexp(shape.step[axis], bits);
  }
  tile.pixels = Buffer<Rgba>(texels.Size());
}

} // namespace

Box TexelsUnder(const QuadKey& tile, const LevelShape& shape, int bits) {
  Box texels;
  for (int axis = 0; axis < 2; ++axis) {
    const auto texelAt = [&](double place) {
      return static_cast<Index>(std::floor(std::ldexp(shape.From(axis, place) + 0.5, -bits)));
    };
    const double start = StartOf(tile, axis);
    texels[axis] =
        Range{texelAt(start) - 1, texelAt(start + std::ldexp(1, tile.level + TileBits)) + 2} &
        Range{0, (shape.nodes[axis].Last() >> bits) + 1};
  }
  return texels;
}

void LevelPicture::CutOut(Tile& tile) const {
  for (const Tile& own : fineTiles) {
    const int up = own.key.level - tile.key.level;
    if (own.key.x == tile.key.x >> up && own.key.y == tile.key.y >> up) {
      const Index size = own.layout.size[0] * own.layout.size[1];
      tile.layout = own.layout;
      tile.pixels = Buffer<Rgba>(size);
      std::copy_n(own.pixels.Data(), size, tile.pixels.Data());
      return;
    }
  }
  const Box texels = TexelsUnder(tile.key, shape, 0);
  LayOutTexels(texels, shape, 0, tile);
  for (Index row = texels.rows.begin; row < texels.rows.end; ++row) {
    std::copy_n(&pixels[nodes.At(texels.columns.begin, row)], texels.columns.Size(),
                &tile.pixels[texels.At(texels.columns.begin, row)]);
  }
}

LevelWindow::LevelWindow(std::shared_ptr<const Terrain> heights, const LevelShape& level)
    : colored{std::move(heights), nullptr, {}}, shape(level), nodes(*BoxOf(GetPart().block.nodes)),
      inWhole{&GetPart().surface.grid, {}, nodes.Moved(-nodes.columns.begin, -nodes.rows.begin)},
      tiles(GetPart().surface, inWhole) {}

void LevelWindow::PrepareRelief() {
  if (!relief) {
    const Grid& grid = GetPart().surface.grid;
    bounds.emplace(grid, grid, inWhole.first, Execution{ThreadCount(), {}});
    relief.emplace(grid, inWhole, bounds);
  }
}

AreaTaps LevelWindow::TapsAt(const Point2& place, int axis) const {
  const double node = shape.From(axis, place[axis]) - static_cast<double>(nodes[axis].begin);
  return {std::clamp(node, 0.0, static_cast<double>(nodes[axis].Size() - 1)), nodes[axis].Size()};
}

double LevelWindow::HeightAt(const Point2& place) {
  PrepareRelief();
  return Interpolate(TapsAt(place, 0), TapsAt(place, 1),
                     [&](Index i, Index j) { return relief->HeightAt(i, j) + relief->Datum(); })
      .OfKnown();
}

double LevelWindow::GroundAt(const Point2& place) const {
  const Field& heights = GetPart().surface.grid.heights;
  return Interpolate(TapsAt(place, 0), TapsAt(place, 1),
                     [&](Index i, Index j) { return heights.At(i, j); })
      .Result();
}

Interval LevelWindow::HeightsIn(const Point2& low, const Point2& high) {
  PrepareRelief();
  constexpr int bits = 5;
  const auto squareAt = [&](int axis, double place) {
    const auto cell = static_cast<Index>(std::floor(shape.From(axis, place))) - nodes[axis].begin;
    return std::max<Index>(0, std::min(cell, nodes[axis].Size() - 2)) >> bits;
  };
  Interval heights;
  for (Index y = squareAt(1, low[1]); y <= squareAt(1, high[1]); ++y) {
    for (Index x = squareAt(0, low[0]); x <= squareAt(0, high[0]); ++x) {
      heights.Include(bounds->Of(bits, x, y));
    }
  }
  return heights;
}

void LevelWindow::Subdivide(const FineDrape& drape, const std::vector<QuadKey>& keys) {
  fine = &drape;
  for (const QuadKey& key : keys) {
    fineTiles.push_back({key});
  }
}

LevelPicture LevelWindow::BakeFineTiles(const Appearance& look, const Grid& lattice,
                                        const Execution& execution) {
  const PieceInWhole place = {&lattice, {nodes.columns.begin, nodes.rows.begin}, shape.nodes};
  const DrapeTiles baker(GetPart().surface, place, *fine);
  ParallelFor(static_cast<Index>(fineTiles.size()), Index{1} << (2 * TileBits + 1), execution,
              [&]() -> Worker {
                return [&](Index begin, Index end) {
                  std::for_each(fineTiles.begin() + begin, fineTiles.begin() + end,
                                [&](Tile& tile) { baker.Bake(look, tile); });
                };
              });
  LevelPicture picture = {shape, {}, {}};
  for (Tile& tile : fineTiles) {
    picture.fineTiles.push_back({tile.key, tile.layout, std::move(tile.pixels)});
  }
  return picture;
}

LevelPicture LevelWindow::Shade(const Box& wanted, Appearance look, const SunClock& clock,
                                LevelSource& source, const Execution& execution) {
  // The window's own shadows and those from outside of it.
  Buffer<std::uint8_t> shadow;
  if (look.light) {
    Lighting& lighting = colored.terrain->GetLighting();
    if (!lighting.UpdateNearby(look.light->settings, clock, execution)) {
      return {};
    }
    const Light own = lighting.On(GetPart());
    look.light->masks = own.masks;
    look.light->generalized = own.generalized;
    if (const std::uint8_t*& mask = look.light->masks.shadow; mask) {
      Sunlight sun = SunlightOf(look.light->settings);
      sun.suns = source.Location().Place(look.light->settings, clock).suns.front();
      shadow = Buffer<std::uint8_t>(nodes.Size(), 0);
      std::copy_n(mask, nodes.Size(), shadow.Data());
      AddFarShadows(GetPart().surface, source.Overview().Parts().front().surface.grid,
                    source.HeightRange(), sun, shadow.Data());
      mask = shadow.Data();
    }
  }
  if (fine) {
    return BakeFineTiles(look, *source.Lattice(), execution);
  }
  tiles.SetLook(look, execution);
  tiles.Prepare(0, execution);
  LevelPicture picture = {shape, wanted, Buffer<Rgba>(wanted.Size())};
  const Box own = wanted.Moved(-nodes.columns.begin, -nodes.rows.begin);
  ParallelFor(own.rows.Size(), own.columns.Size(), execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      tiles.BakeTexels(0, {own.columns, Range{begin, end}.Moved(own.rows.begin)},
                       &picture.pixels[begin * own.columns.Size()]);
    };
  });
  return picture;
}

void LevelWindow::SetLook(const Appearance& look) {
  tiles.SetLook(look, {ThreadCount(), {}});
}

void LevelWindow::Bake(const std::vector<Tile*>& wanted, int level) {
  const Execution execution = {ThreadCount(), {}};
  const auto bitsOf = [&](const Tile& tile) { return std::max(0, tile.key.level - level); };
  for (const Tile* tile : wanted) {
    tiles.Prepare(bitsOf(*tile), execution);
  }
  ParallelFor(static_cast<Index>(wanted.size()), Index{1} << (2 * TileBits), execution,
              [&]() -> Worker {
                return [&](Index begin, Index end) {
                  for (Index index = begin; index < end; ++index) {
                    Tile& tile = *wanted[index];
                    const Box texels = TexelsUnder(tile.key, shape, bitsOf(tile));
                    LayOutTexels(texels, shape, bitsOf(tile), tile);
                    tiles.BakeTexels(bitsOf(tile), texels, tile.pixels.Data());
                  }
                };
              });
}

} // namespace hillshade
