#include "Core/Shade/Bake.h"

#include "Core/Shade/FaintStyles.h"
#include "Core/Shade/LocalLightRun.h"

#include <hwy/base.h>

#include <algorithm>
#include <utility>

namespace hillshade {
namespace {

/// Calls shade(pixels, shades) for a run of up to ChunkSize nodes of the canvas, from `pixel` on.
template <class Shade>
void FillRun(const Canvas& canvas, Index pixel, Index count, LightMasks masks, const Shade& shade) {
  float* shades = canvas.shade ? canvas.shade + pixel : nullptr;
  shade(canvas.pixels + pixel, shades);
  if (canvas.shadow) {
    std::transform(
        shades, shades + count, masks.shadow, canvas.shadow + pixel,
        [](float lit, float shadow) { return std::isnan(lit) ? Missing : shadow / 255; });
  }
}

void ShadeRun(const Light& light, const Facing& facing, const Rgba* colors, Index count,
              const Canvas& canvas, Index pixel) {
  FillRun(canvas, pixel, count, facing.masks, [&](Rgba* pixels, float* shades) {
    BestKernels().shade(light, facing, colors, count, pixels, shades);
  });
}

/// One thread's share of BakeGrid.
template <class Real>
class RowBaker {
public:
  RowBaker(const Surface& surface, const Paint& source, const Light& lighting, const Window& part,
           const Canvas& target)
      : grid(surface.grid), paint(source), light(lighting), window(part), canvas(target),
        painter(source), cursor(surface, part.columns.First(), part.columns.Cover()) {
    if (!window.columns.IsAdjacent()) {
      rowP = Buffer<float>(window.columns.Cover());
      rowQ = Buffer<float>(window.columns.Cover());
      rowColors = Buffer<Rgba>(paint.values ? window.columns.Cover() : 0);
    }
  }

  void Bake(Index pixelRow) {
    const Index row = window.rows[pixelRow];
    const Span& columns = window.columns;
    cursor.Seek(row);
    if (!columns.IsAdjacent()) {
      PrepareWholeRow(row);
    }
    for (Index offset = 0; offset < columns.Size(); offset += ChunkSize) {
      const Index count = std::min(ChunkSize, columns.Size() - offset);
      const Index pixel = pixelRow * columns.Size() + offset;
      const Real* heights = cursor.Heights() + offset;
      if (!ShadeIfPlain(row, offset, count, pixel)) {
        const Run run = columns.IsAdjacent() ? Adjacent(row, offset, count) : Picked(offset, count);
        heights = run.heights;
        ShadeRun(light,
                 {p.Data(), q.Data(), nullptr, MasksOf(row, offset, count),
                  LocalLightOf(row, offset, count)},
                 run.colors, count, canvas, pixel);
      }
      if (canvas.heights) {
        std::copy_n(heights, count, static_cast<Real*>(canvas.heights) + pixel);
      }
    }
  }

private:
  /// The heights and colours of the nodes whose slopes are in `p` and `q`.
  struct Run {
    const Real* heights;
    const Rgba* colors;
  };

  /// Most grids need neither their slopes nor their colours to be stored on the way.
  bool ShadeIfPlain(Index row, Index offset, Index count, Index pixel) {
    if constexpr (std::is_same_v<Real, float>) {
      if (window.columns.IsAdjacent() && cursor.IsPlain() && !light.suns &&
          !HasOwnColors(light.settings.style) && light.settings.style != Style::Daylight) {
        const ColorTable* table = paint.values || paint.backdrop ? nullptr : paint.table.get();
        const Rgba* colors = table ? nullptr : ColorsOf(row, offset, count);
        const LightMasks masks = MasksOf(row, offset, count);
        FillRun(canvas, pixel, count, masks, [&](Rgba* pixels, float* shades) {
          BestKernels().shadeHeights(light, cursor.StencilFrom(offset), masks, table, colors, count,
                                     pixels, shades);
        });
        return true;
      }
    }
    return false;
  }

  const Rgba* ColorsOf(Index row, Index offset, Index count) {
    return paint.values
               ? painter.Colors(paint.values, window.columns[offset], row, count)
               : painter.Map(cursor.Heights() + offset, count, cursor.StencilFrom(offset).upcoming);
  }

  Run Adjacent(Index row, Index offset, Index count) {
    // Prefetch the next row during the colour look-up if there is one: it is the longest stage.
    const bool mapsHeights = !paint.values && paint.table;
    cursor.Slopes(offset, count, p.Data(), q.Data(), !mapsHeights);
    return {cursor.Heights() + offset, ColorsOf(row, offset, count)};
  }

  // Whole rows are cheaper than gathering nine neighbours per pixel.
  void PrepareWholeRow(Index row) {
    const Index cover = window.columns.Cover();
    cursor.Slopes(0, cover, rowP.Data(), rowQ.Data());
    for (Index offset = 0; offset < cover && paint.values; offset += ChunkSize) {
      const Index count = std::min(ChunkSize, cover - offset);
      std::copy_n(painter.Colors(paint.values, window.columns.First() + offset, row, count), count,
                  rowColors.Data() + offset);
    }
  }

  template <class T>
  const T* Pick(const T* row, Index offset, Index count, T* values) const {
    const Index* nodes = window.columns.Picks() + offset;
    const Index first = window.columns.First();
    HWY_UNROLL(8)
    for (Index k = 0; k < count; ++k) {
      values[k] = row[nodes[k] - first];
    }
    return values;
  }

  Run Picked(Index offset, Index count) {
    Pick(rowP.Data(), offset, count, p.Data());
    Pick(rowQ.Data(), offset, count, q.Data());
    const Real* heights = Pick(cursor.Heights(), offset, count, pickedHeights.Data());
    return {heights, paint.values ? Pick(rowColors.Data(), offset, count, pickedColors.Data())
                                  : painter.Map(heights, count)};
  }

  LocalLight LocalLightOf(Index row, Index offset, Index count) {
    const Span& columns = window.columns;
    return columns.IsAdjacent()
               ? local.AlongRow(grid, row, columns[offset], count)
               : local.At(count, [&](Index k) { return grid.Position(columns[offset + k], row); });
  }

  LightMasks MasksOf(Index row, Index offset, Index count) const {
    const LightMasks run = light.masks.From(row * grid.columns.Size() + window.columns.First());
    if (window.columns.IsAdjacent()) {
      return run.From(offset);
    }
    return run.Mapped([&](const std::uint8_t* bytes, int mask) {
      return Pick(bytes, offset, count, pickedMasks.Data() + mask * ChunkSize);
    });
  }

  const Grid& grid;
  const Paint& paint;
  const Light& light;
  const Window& window;
  const Canvas& canvas;
  Painter painter;
  SlopeCursor<Real> cursor;
  LocalLightRun local{&light};
  Buffer<float> p{ChunkSize, 0};
  Buffer<float> q{ChunkSize, 0};
  Buffer<Real> pickedHeights{ChunkSize, 0};
  Buffer<Rgba> pickedColors{ChunkSize, 0};
  Buffer<std::uint8_t> pickedMasks{LightMasks::Count * ChunkSize, 0};
  Buffer<float> rowP;
  Buffer<float> rowQ;
  Buffer<Rgba> rowColors;
};

/// Takes the slopes from the light's surface, and all else from the true heights.
bool BakeGeneralized(const Surface& surface, Paint paint, Light light, const Window& window,
                     Canvas canvas, const Execution& execution) {
  const Field& heights = surface.grid.heights;
  VisitPrecision(heights, [&](auto zero) {
    auto* next = static_cast<decltype(zero)*>(std::exchange(canvas.heights, nullptr));
    for (Index row = 0; next && row < window.rows.Size(); ++row) {
      for (Index column = 0; column < window.columns.Size(); ++column) {
        *next++ = static_cast<decltype(zero)>(heights.At(window.columns[column], window.rows[row]));
      }
    }
  });
  paint.values = paint.values ? paint.values : heights;
  const Surface& generalized = *std::exchange(light.generalized, nullptr);
  return BakeGrid(generalized, paint, light, window, canvas, execution);
}

} // namespace

Span::Span(std::vector<Index> nodes) : size(static_cast<Index>(nodes.size())) {
  if (nodes.empty()) {
    return;
  }
  const auto [lowest, highest] = std::minmax_element(nodes.begin(), nodes.end());
  first = *lowest;
  cover = *highest - first + 1;
  const auto skips = [](Index node, Index next) { return next != node + 1; };
  if (std::adjacent_find(nodes.begin(), nodes.end(), skips) != nodes.end()) {
    picks = std::move(nodes);
  }
}

bool BakeGrid(const Surface& surface, const Paint& paint, const Light& light, const Window& window,
              const Canvas& canvas, const Execution& execution) {
  if (window.columns.Size() == 0) {
    return true;
  }
  if (light.generalized) {
    return BakeGeneralized(surface, paint, light, window, canvas, execution);
  }
  return ParallelFor(window.rows.Size(), window.columns.Cover(), execution, [&] {
    return VisitPrecision(surface.grid.heights, [&](auto zero) -> Worker {
      auto baker =
          std::make_shared<RowBaker<decltype(zero)>>(surface, paint, light, window, canvas);
      return [baker](Index begin, Index end) {
        for (Index row = begin; row < end; ++row) {
          baker->Bake(row);
        }
      };
    });
  });
}

bool BakePoints(const Facing& slopes, Index count, const Paint& paint, const Light& light,
                const Canvas& canvas, const Execution& execution,
                const std::function<Point2(Index)>& placeOf) {
  const Index chunks = (count + ChunkSize - 1) / ChunkSize;
  return ParallelFor(chunks, ChunkSize, execution, [&]() -> Worker {
    return [&, painter = std::make_shared<Painter>(paint),
            local = std::make_shared<LocalLightRun>(&light)](Index begin, Index end) {
      for (Index first = begin * ChunkSize; first < end * ChunkSize; first += ChunkSize) {
        const Index length = std::min(ChunkSize, count - first);
        ShadeRun(light,
                 {slopes.east + first, slopes.north + first, nullptr, light.masks.From(first),
                  local->At(length, [&](Index k) { return placeOf(first + k); })},
                 painter->Colors(paint.values, first, 0, length), length, canvas, first);
      }
    };
  });
}

} // namespace hillshade
