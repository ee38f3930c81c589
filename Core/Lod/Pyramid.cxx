#include "Core/Lod/Pyramid.h"

#include "Core/Lod/Roughness.h"
#include "Core/Shade/LocalLightRun.h"

#include <algorithm>

namespace hillshade {
namespace {

constexpr int FirstStoredLevel = 2;

/// Categories cannot be averaged, so their colours are.
bool AveragesColors(const Paint& paint) {
  return paint.under || paint.values.HoldsColors() || (paint.table && paint.table->IsCategorical());
}

/// Slopes that face away from the sun are also those in shadow, so the product of a mean shade and
/// a mean shadow would be too dark. The finished pixels are averaged instead.
bool AveragesPixels(const Appearance& appearance) {
  return appearance.light && appearance.light->masks.shadow;
}

/// Those whose means have a plane each, after the normal's.
LightMasks AveragedMasks(const Appearance& appearance) {
  return appearance.light && !AveragesPixels(appearance) ? appearance.light->masks : LightMasks();
}

const Surface& ShadedSurface(const Surface& surface, const Appearance& appearance) {
  return appearance.light && appearance.light->generalized ? *appearance.light->generalized
                                                           : surface;
}

bool SameValues(const Field& a, const Field& b) {
  return a.data == b.data && a.component == b.component;
}

} // namespace

bool Appearance::operator==(const Appearance& other) const {
  return light == other.light && paint == other.paint && roughness == other.roughness;
}

bool Pyramid::Serves(const Appearance& before, const Appearance& after) {
  if (AveragesPixels(before) || AveragesPixels(after)) {
    return before == after;
  }
  if ((before.paint.under || after.paint.under) && !(before.paint == after.paint)) {
    return false;
  }
  const auto slopes = [](const Appearance& appearance) {
    return appearance.light ? std::optional(Point2{appearance.light->slopeFactor,
                                                   appearance.light->settings.generalization})
                            : std::nullopt;
  };
  const bool mapped = AveragesColors(before.paint) || AveragesColors(after.paint);
  return slopes(before) == slopes(after) &&
         AveragedMasks(before).version == AveragedMasks(after).version &&
         before.roughness == after.roughness &&
         SameValues(before.paint.values, after.paint.values) &&
         (!mapped || before.paint.values.HoldsColors() || before.paint.table == after.paint.table);
}

Pyramid::Planes::Planes(int count, Index columns, Index rows)
    // Each row has room for whole vectors, and for a missing partner after an odd last texel.
    : size(count), pitch((columns + 63) / 64 * 64 + 64), values(count * pitch * rows) {}

int Pyramid::LightPlanes() const {
  int count = !appearance.light || AveragesPixels(appearance) ? 0 : 3;
  AveragedMasks(appearance).ForEach([&](const std::uint8_t*) { ++count; });
  return count;
}

int Pyramid::PlaneCount() const {
  return LightPlanes() + (AveragesPixels(appearance) || AveragesColors(appearance.paint) ? 3 : 1);
}

/// Gives the planes of level 0, a row at a time.
template <class Real>
class Pyramid::NodeReader {
public:
  NodeReader(const Pyramid& owner, Index firstColumn, Index columnCount)
      : pyramid(owner), appearance(owner.appearance), first(firstColumn), count(columnCount),
        cursor(ShadedSurface(owner.surface, appearance), first, count), painter(appearance.paint) {}

  void Read(Index row, const Planes& planes, Index slot) {
    const int plane = pyramid.LightPlanes();
    const LightMasks masks =
        appearance.light
            ? appearance.light->masks.From(row * pyramid.surface.grid.columns.Size() + first)
            : LightMasks();
    if (appearance.light) {
      cursor.Seek(row);
      cursor.Slopes(0, count, planes.Row(0, slot), planes.Row(1, slot));
    }
    const bool isRough = appearance.roughness > 0;
    if (plane > 0 || isRough) {
      kernels.normals(appearance.light->slopeFactor, count, planes.Row(0, slot),
                      planes.Row(1, slot), planes.Row(2, slot));
    }
    if (isRough) {
      Shorten(planes.Row(0, slot), planes.Row(1, slot), planes.Row(2, slot));
    }
    if (plane > 0) {
      masks.ForEach([&, next = 3](const std::uint8_t* bytes) mutable {
        std::transform(bytes, bytes + count, planes.Row(2, slot), planes.Row(next++, slot),
                       [](float byte, float up) { return std::isnan(up) ? up : byte; });
      });
    }
    const Field& field =
        appearance.paint.values ? appearance.paint.values : pyramid.surface.grid.heights;
    if (pyramid.PlaneCount() == plane + 1) {
      kernels.narrow.loadRow(field, first, row, count, planes.Row(plane, slot));
      return;
    }
    for (Index offset = 0; offset < count; offset += ChunkSize) {
      const Index length = std::min(ChunkSize, count - offset);
      float* const channels[] = {planes.Row(plane, slot) + offset,
                                 planes.Row(plane + 1, slot) + offset,
                                 planes.Row(plane + 2, slot) + offset};
      const Rgba* colors = painter.Colors(field, first + offset, row, length);
      if (AveragesPixels(appearance)) {
        // The planes hold the slopes, or the normals, until the channels replace them.
        kernels.shade(*appearance.light,
                      {channels[0], channels[1], isRough ? channels[2] : nullptr,
                       masks.From(offset),
                       local.AlongRow(pyramid.surface.grid, row, first + offset, length)},
                      colors, length, pixels.Data(), nullptr);
        colors = pixels.Data();
      }
      kernels.splitColors(colors, length, channels);
    }
  }

private:
  void Shorten(float* east, float* north, float* up) const {
    const auto roughness = static_cast<float>(appearance.roughness);
    for (Index k = 0; k < count; ++k) {
      const float length = LengthOnRoughGround(up[k], roughness);
      east[k] *= length;
      north[k] *= length;
      up[k] *= length;
    }
  }

  const Kernels& kernels = BestKernels();
  const Pyramid& pyramid;
  const Appearance& appearance;
  Index first;
  Index count;
  SlopeCursor<Real> cursor;
  Painter painter;
  LocalLightRun local{appearance.light ? &*appearance.light : nullptr};
  Buffer<Rgba> pixels{ChunkSize, 0};
};

namespace {

/// Halves two rows of `columns` values. An odd last value is paired with itself.
template <class Planes>
void HalveRows(const Planes& from, Index firstRow, Index secondRow, Index columns, const Planes& to,
               Index column, Index row) {
  for (int plane = 0; plane < from.size; ++plane) {
    float* first = from.Row(plane, firstRow);
    float* second = from.Row(plane, secondRow);
    first[columns] = first[columns - 1];
    second[columns] = second[columns - 1];
    BestKernels().halve(first, second, (columns + 1) / 2, to.Row(plane, row) + column);
  }
}

} // namespace

void Pyramid::Filter(int level, const Box& window, const Planes& planes, Index column,
                     Index row) const {
  const Grid& grid = surface.grid;
  const Index first = origin.skipped[0] + (window.columns.begin << level);
  const Index count = std::min(window.columns.Size() << level, grid.columns.Size() - first);
  const Planes nodes(PlaneCount(), count, 2);
  const Planes halves(PlaneCount(), count, 2);
  std::fill_n(nodes.values.Data(), 2 * nodes.pitch * nodes.size, 0.0F);
  std::fill_n(halves.values.Data(), 2 * halves.pitch * halves.size, 0.0F);
  VisitPrecision(ShadedSurface(surface, appearance).grid.heights, [&](auto zero) {
    NodeReader<decltype(zero)> reader(*this, first, count);
    // Rows past the end repeat the last one.
    const auto levelOne = [&](Index texelRow, const Planes& to, Index toColumn, Index toRow) {
      const Index nodeRow =
          origin.skipped[1] + 2 * std::min(texelRow, origin.TexelsAlong(grid, 1, 1) - 1);
      reader.Read(nodeRow, nodes, 0);
      reader.Read(std::min(nodeRow + 1, grid.rows.Size() - 1), nodes, 1);
      HalveRows(nodes, 0, 1, count, to, toColumn, toRow);
    };
    for (Index j = 0; j < window.rows.Size(); ++j) {
      if (level == 0) {
        reader.Read(origin.skipped[1] + window.rows.begin + j, nodes, 0);
        for (int plane = 0; plane < planes.size; ++plane) {
          std::copy_n(nodes.Row(plane, 0), std::min(nodes.pitch, planes.pitch - column),
                      planes.Row(plane, row + j) + column);
        }
      } else if (level == 1) {
        levelOne(window.rows.begin + j, planes, column, row + j);
      } else {
        levelOne(2 * (window.rows.begin + j), halves, 0, 0);
        levelOne(2 * (window.rows.begin + j) + 1, halves, 0, 1);
        HalveRows(halves, 0, 1, (count + 1) / 2, planes, column, row + j);
      }
    }
  });
}

void Pyramid::Prepare(int level, const Execution& execution) {
  const Grid& grid = surface.grid;
  for (int next = FirstStoredLevel + static_cast<int>(stored.size()); next <= level; ++next) {
    const Index columns = origin.TexelsAlong(grid, 0, next);
    const Index rows = origin.TexelsAlong(grid, 1, next);
    Planes planes(PlaneCount(), columns, rows);
    const auto fromNodes = [&](Index begin, Index end) {
      constexpr Index strip = 256; // its rows of every plane fit in the first-level cache
      for (Index column = 0; column < columns; column += strip) {
        Filter(next, {{column, std::min(column + strip, columns)}, {begin, end}}, planes, column,
               begin);
      }
    };
    const auto fromFiner = [&](Index begin, Index end) {
      for (Index row = begin; row < end; ++row) {
        HalveRows(stored.back(), 2 * row,
                  std::min(2 * row + 1, origin.TexelsAlong(grid, 1, next - 1) - 1),
                  origin.TexelsAlong(grid, 0, next - 1), planes, 0, row);
      }
    };
    ParallelFor(rows, columns, execution,
                [&] { return stored.empty() ? Worker(fromNodes) : Worker(fromFiner); });
    stored.push_back(std::move(planes));
  }
}

void Pyramid::Bake(int level, const Box& window, Rgba* pixels, const Rgba* given) const {
  std::optional<Planes> filtered;
  if (level < FirstStoredLevel) {
    Filter(level, window, filtered.emplace(PlaneCount(), window.columns.Size(), window.rows.Size()),
           0, 0);
  }
  const Planes& planes = filtered ? *filtered : stored[level - FirstStoredLevel];
  const Kernels& kernels = BestKernels();
  Painter painter(appearance.paint);
  const Buffer<Rgba> joined(ChunkSize);
  const Buffer<std::uint8_t> maskBytes(LightMasks::Count * ChunkSize, 0);
  LocalLightRun local(appearance.light ? &*appearance.light : nullptr);
  const auto middleOf = [&](int axis, Index texel) {
    const Axis& nodes = axis == 0 ? surface.grid.columns : surface.grid.rows;
    const Index first = origin.skipped[axis] + ((window[axis].begin + texel) << level);
    return (nodes[first] + nodes[std::min(first + (Index{1} << level), nodes.Size()) - 1]) / 2;
  };
  for (Index j = 0; j < window.rows.Size(); ++j) {
    for (Index offset = 0; offset < window.columns.Size(); offset += ChunkSize) {
      const Index count = std::min(ChunkSize, window.columns.Size() - offset);
      const auto at = [&](int plane) {
        return filtered ? planes.Row(plane, j) + offset
                        : planes.Row(plane, window.rows.begin + j) + window.columns.begin + offset;
      };
      const int color = LightPlanes();
      const Rgba* colors = joined.Data();
      if (PlaneCount() == color + 3) {
        const float* const channels[] = {at(color), at(color + 1), at(color + 2)};
        kernels.joinColors(channels, count, joined.Data());
      } else {
        colors = painter.Map(at(color), count);
      }
      Rgba* destination = pixels + j * window.columns.Size() + offset;
      const Rgba* own = given ? given + j * window.columns.Size() + offset : nullptr;
      if (color > 0) {
        const LightMasks masks =
            AveragedMasks(appearance).Mapped([&, next = 3](const std::uint8_t*, int mask) mutable {
              const float* means = at(next++);
              std::uint8_t* bytes = maskBytes.Data() + mask * ChunkSize;
              std::transform(means, means + count, bytes, [](float mean) {
                return static_cast<std::uint8_t>(mean > 0 ? mean + 0.5F : 0);
              });
              return bytes;
            });
        const auto placeOf = [&](Index k) {
          return surface.grid.PositionAlong({middleOf(0, offset + k), middleOf(1, j)});
        };
        kernels.shade(*appearance.light, {at(0), at(1), at(2), masks, local.At(count, placeOf)},
                      own ? own : colors, count, destination, nullptr);
      } else if (own) {
        Tint(colors, appearance.paint.solid, own, count, destination);
      } else {
        std::copy_n(colors, count, destination);
      }
    }
  }
}

} // namespace hillshade
