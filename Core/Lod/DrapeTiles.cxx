#include "Core/Lod/DrapeTiles.h"

#include "Core/Drape/Texels.h"

#include <utility>

namespace hillshade {

struct DrapeSamples {
  /// A node for each texel.
  Surface surface;
  OwnedField heights;
  double generalization = 0;
  OwnedField colors;
  /// Null unless `colors` are those of categories.
  std::shared_ptr<const ColorTable> categories;
  /// The values of the layer under the drape, and those at the nodes that they were made from.
  OwnedField under;
  Field underAtNodes;
  bool underIsNearest = false;
  std::array<TexelMask, LightMasks::Count> masks;
};

DrapeTiles::DrapeTiles(const Surface& terrain, const PieceInWhole& place, const FineDrape& image)
    : surface(terrain), inWhole(place), drape(image) {
  const Grid& grid = surface.grid;
  Point2 widestCell{};
  Index mostNodes = 0;
  for (int axis = 0; axis < 2; ++axis) {
    if (drape.finder && drape.finder->IsParallelTo(grid) &&
        AxisOf(drape.finder->image, axis).IsEven()) {
      const Grid& pixels = drape.finder->image;
      pixelsPerUnit[axis] = pixels.AlongAxes(axis == 0 ? grid.alongRow : grid.alongColumn)[axis] /
                            AxisOf(pixels, axis).MeanStep();
    }
    localOrigin[axis] =
        AxisOf(grid, axis)[0] - inWhole.Local(axis, static_cast<double>(inWhole.first[axis]));
    const Axis& nodes = inWhole.AxisOf(axis);
    for (Index node = 1; node < nodes.Size() && (node == 1 || !nodes.IsEven()); ++node) {
      widestCell[axis] = std::max(widestCell[axis], std::abs(nodes.Before(node).step));
    }
    mostNodes = std::max(mostNodes, nodes.Size());
  }
  // Vertices are floats, which cannot tell more parts apart.
  constexpr Index mostParts = Index{1} << std::numeric_limits<float>::digits;
  const auto stepOf = [&](int axis) {
    return TexelStep(axis, std::ldexp(widestCell[axis], -subdivision.bits));
  };
  while (mostNodes << subdivision.bits <= mostParts / 2 &&
         std::max(stepOf(0) / drape.step[0], stepOf(1) / drape.step[1]) > 1.01) {
    ++subdivision.bits;
  }
  subdivision.texelWidth =
      std::ldexp(std::max(stepOf(0) / widestCell[0], stepOf(1) / widestCell[1]), subdivision.bits);
}

/// The step nearest to `wanted` that is a pixel times a power of two. Where texels cannot lie on
/// pixels it is a plain power of two, on which all pieces agree.
double DrapeTiles::TexelStep(int axis, double wanted) const {
  const double unit = pixelsPerUnit[axis] != 0 ? 1 / std::abs(pixelsPerUnit[axis]) : 1;
  return unit * std::exp2(std::round(std::log2(wanted / unit)));
}

/// The centres of the texels, in the grid's own positions. Neighbouring tiles share a lattice.
Axis DrapeTiles::TexelAxis(const QuadKey& tile, int axis) const {
  const Grid& grid = surface.grid;
  const double start = StartOf(tile, axis);
  const double end = std::min(start + std::ldexp(1, tile.level + TileBits),
                              static_cast<double>(inWhole.AxisOf(axis).Size() - 1));
  const double cell =
      std::abs(inWhole.Local(axis, end) - inWhole.Local(axis, start)) / (end - start);

  Interval drawn;
  for (const int side : {0, 1}) {
    const Range& nodes = inWhole.drawn[axis];
    const auto edge = static_cast<double>(side == 0 ? nodes.begin : nodes.Last());
    const double place = std::clamp(edge, start, end);
    drawn.Include(localOrigin[axis] + inWhole.Local(axis, place) +
                  (place == edge ? inWhole.gaps[axis][side] / 2 : 0));
  }
  // Half of a gap may be far wider than the tile beside it.
  constexpr double mostTexels = 1024;
  const double step =
      TexelStep(axis, std::max(std::ldexp(cell, tile.level), drawn.Length() / mostTexels));

  // The centre of some texel.
  double centre = -grid.AlongAxes(grid.origin)[axis];
  if (pixelsPerUnit[axis] != 0) {
    const double middle = drawn.Middle();
    const double pixel = drape.finder->PixelAt(grid.PositionAlong(
        axis == 0 ? Point2{middle, grid.rows[0]} : Point2{grid.columns[0], middle}))[axis];
    const double firstBlock = std::max(0.0, (step * std::abs(pixelsPerUnit[axis]) - 1) / 2);
    centre = middle + (firstBlock - pixel) / pixelsPerUnit[axis];
  }
  // Filtering reads up to the first texel beyond what is drawn, whose slope needs one more.
  const double first = std::floor((drawn.low - centre) / step) - 1;
  const double last = std::ceil((drawn.high - centre) / step) + 1;
  return Axis::Even(static_cast<Index>(last - first) + 1, centre + first * step, step);
}

/// `texelsAlong` gives the tile's axes. Returns the paint for its texels.
Paint DrapeTiles::Sample(Paint paint, Tile& tile,
                         const std::function<Axis(int axis)>& texelsAlong) const {
  const Grid& terrain = surface.grid;
  const auto categories = drape.finder && drape.nearest ? paint.table : nullptr;
  if (!tile.samples || tile.samples->categories != categories) {
    const Grid grid = {texelsAlong(0),   texelsAlong(1),      terrain.origin,
                       terrain.alongRow, terrain.alongColumn, {}};
    auto made = std::make_shared<DrapeSamples>();
    made->surface = {grid, surface.ground, surface.gradient};
    made->colors =
        drape.finder
            ? ResampleForView(*drape.finder, grid, drape.nearest, {}, categories.get()).values
            : DrapeAtTexels(paint.values, terrain, grid, drape);
    made->categories = categories;
    tile.samples = std::move(made);
  }
  DrapeSamples& samples = *tile.samples;
  paint.values = samples.colors.field;
  if (paint.under) {
    Paint under = *paint.under;
    const Field& nodes = under.values;
    const bool nearest = under.table && under.table->IsCategorical();
    if (nodes.data != samples.underAtNodes.data ||
        nodes.component != samples.underAtNodes.component || nearest != samples.underIsNearest) {
      samples.under = GroundAtTexels(nodes, terrain, samples.surface.grid, nearest);
      samples.underAtNodes = nodes;
      samples.underIsNearest = nearest;
    }
    under.values = samples.under.field;
    paint.under = std::make_shared<Paint>(under);
  }
  return paint;
}

Appearance DrapeTiles::ForCoarseTiles(Appearance look, const Execution& execution) {
  if (SamplesAllLevels()) {
    look.paint = {{}, nullptr, PackRgba(160, 160, 160)}; // some styles brighten it
  } else if (drape.finder && drape.nearest && look.paint.table) {
    if (nodeTable != look.paint.table) {
      nodeColors =
          Resample(*drape.finder, surface.grid, true, execution, look.paint.table.get()).values;
      nodeTable = look.paint.table;
    }
    look.paint.values = nodeColors.field;
  }
  return look;
}

Buffer<Rgba> DrapeTiles::ColorsOf(const Paint& whole, Tile& tile,
                                  const std::function<Axis(int axis)>& texelsAlong) const {
  const Paint paint = Sample(whole, tile, texelsAlong);
  const Grid& grid = tile.samples->surface.grid;
  const Index columns = grid.columns.Size();
  Buffer<Rgba> colors(columns * grid.rows.Size());
  Painter painter(paint);
  for (Index j = 0; j < grid.rows.Size(); ++j) {
    for (Index i = 0; i < columns; i += ChunkSize) {
      const Index count = std::min(ChunkSize, columns - i);
      std::copy_n(painter.Colors(paint.values, i, j, count), count, &colors[j * columns + i]);
    }
  }
  return colors;
}

void DrapeTiles::Bake(const Appearance& look, Tile& tile) const {
  const Paint paint = Sample(look.paint, tile, [&](int axis) { return TexelAxis(tile.key, axis); });
  DrapeSamples& samples = *tile.samples;
  Grid& grid = samples.surface.grid;
  Light light = look.light.value();
  const Surface& shaded = light.generalized ? *std::exchange(light.generalized, nullptr) : surface;
  if (!grid.heights || samples.generalization != light.settings.generalization) {
    samples.heights = HeightsAtTexels(shaded.grid, grid);
    samples.generalization = light.settings.generalization;
    grid.heights = samples.heights.field;
  }
  tile.layout.inDistances = true;
  for (int axis = 0; axis < 2; ++axis) {
    const Axis& texels = AxisOf(grid, axis);
    tile.layout.size[axis] = texels.Size();
    tile.layout.step[axis] = texels.MeanStep();
    tile.layout.edge[axis] = texels[0] - texels.MeanStep() / 2 - localOrigin[axis];
  }
  light.masks = light.masks.Mapped([&](const std::uint8_t* bytes, int mask) {
    return MaskAtTexels(bytes, surface.grid, grid, samples.masks[mask]);
  });
  tile.pixels = Buffer<Rgba>(grid.columns.Size() * grid.rows.Size());
  BakeGrid(samples.surface, paint, light, {{0, grid.columns.Size()}, {0, grid.rows.Size()}},
           {tile.pixels.Data()});
}

} // namespace hillshade
