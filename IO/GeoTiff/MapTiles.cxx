#include "IO/GeoTiff/MapTiles.h"

#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Core/Base/Parallel.h"
#include "Core/Kernels/Kernels.h"
#include "Core/Ranks/AllToAll.h"
#include "IO/GeoTiff/StoredTile.h"

#include <vtkDataSetAttributes.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

namespace hillshade::io {
namespace {

/// Where several pieces have the same pixel, the highest priority wins: a piece's own sample is
/// better than another's ghost of it, and any value is better than a hole.
enum Priority : char { Absent, Hole, Ghost, Owned };

constexpr const char* AbsentMessage = "part of the grid is absent.";

/// The tiles that have some of these pixels, along one axis.
Range TilesOver(const Range& pixels) {
  return {pixels.begin / TileSize, pixels.Last() / TileSize + 1};
}

void LoadColors(const Field& field, Index i, Index j, Index count, Rgba* pixels) {
  const Index first = field.layout.At(i, j);
  const auto* bytes = static_cast<const std::uint8_t*>(field.data) + first * field.components;
  if (field.components == 4) {
    std::memcpy(pixels, bytes, count * sizeof(Rgba));
  }
  for (Index k = 0; field.components == 3 && k < count; ++k) {
    pixels[k] = PackRgba(bytes[3 * k], bytes[3 * k + 1], bytes[3 * k + 2]);
  }
  const std::uint8_t bits = field.hiddenBits;
  const std::uint8_t* flags = field.flags;
  for (Index k = 0; flags && k < count; ++k) {
    pixels[k] = (flags[first + k] & bits) != 0 ? 0 : pixels[k];
  }
}

template <class Pixel>
void Load(const Field& field, Index i, Index j, Index count, bool backward, char* bytes) {
  auto* pixels = reinterpret_cast<Pixel*>(bytes);
  if constexpr (std::is_same_v<Pixel, Rgba>) {
    LoadColors(field, i, j, count, pixels);
  } else {
    BestKernels().For<Pixel>().loadRow(field, i, j, count, pixels);
  }
  if (backward) {
    std::reverse(pixels, pixels + count);
  }
}

template <class Pixel>
bool IsHole(const char* bytes) {
  if constexpr (std::is_same_v<Pixel, Rgba>) {
    return bytes[3] == 0;
  } else {
    return std::isnan(*reinterpret_cast<const Pixel*>(bytes));
  }
}

template <class Pixel>
void FillWithHoles(char* bytes, Index count) {
  if constexpr (!std::is_same_v<Pixel, Rgba>) {
    std::fill_n(reinterpret_cast<Pixel*>(bytes), count, static_cast<Pixel>(Missing));
  }
}

/// Calls `visit` with a zero of the C++ type of the pixels.
template <class Visitor>
void VisitPixel(PixelType type, Visitor&& visit) {
  type == PixelType::Rgba ? visit(Rgba{}) : type == PixelType::Float ? visit(0.0F) : visit(0.0);
}

void ForEachTile(Index count, const std::function<void(Index)>& work) {
  ParallelFor(count, TileSize * TileSize, {ThreadCount(), {}}, [&]() -> Worker {
    return [&](Index begin, Index end) {
      for (Index index = begin; index < end; ++index) {
        work(index);
      }
    };
  });
}

} // namespace

TileMaker::TileMaker(const MapLayout& map, const Storage& how) : layout(map), storage(how) {
  for (const Box& block : layout.blocks) {
    const Range columns = TilesOver(PixelsOf(block).columns);
    const Range rows = TilesOver(PixelsOf(block).rows);
    for (Index row = rows.begin; row < rows.end; ++row) {
      for (Index column = columns.begin; column < columns.end; ++column) {
        ++blocksInTile[row * TilesAlong(layout, 0) + column];
      }
    }
  }
}

std::pair<Index, Index> TileMaker::SampleRows(Index firstTileRow, Index tileRows) const {
  const Index end = std::min(layout.order.size[1], (firstTileRow + tileRows) * TileSize);
  const Index top = layout.whole.rows.begin + layout.order.Source(1, firstTileRow * TileSize);
  const Index bottom = layout.whole.rows.begin + layout.order.Source(1, end - 1);
  return {std::min(top, bottom), std::max(top, bottom)};
}

Box TileMaker::PixelsOf(Index tile) const {
  const Index across = TilesAlong(layout, 0);
  const Box square = {{0, TileSize}, {0, TileSize}};
  return square.Moved(tile % across * TileSize, tile / across * TileSize) &
         layout.placement.Samples();
}

Box TileMaker::PixelsOf(const Box& samples) const {
  // A lattice with unit strides is its own inverse.
  return layout.order.Source(Box{samples.columns, samples.rows}.Moved(-layout.whole.columns.begin,
                                                                      -layout.whole.rows.begin));
}

MapTile TileMaker::CutOne(const MapPiece& piece, Index number) const {
  const Box all = PixelsOf(number);
  const Box held = all & PixelsOf(piece.box);
  const auto sampleAt = [&](int axis, Index pixel) {
    return layout.whole[axis].begin + layout.order.Source(axis, held[axis].begin + pixel) -
           piece.box[axis].begin;
  };
  const Field& field = piece.values;
  const bool backward = layout.order.stride[0] < 0;
  const Index width = held.columns.Size();
  const Index i = sampleAt(0, backward ? width - 1 : 0);
  // Ghost points and cells have the same bit.
  constexpr std::uint8_t ghostBit = vtkDataSetAttributes::DUPLICATEPOINT;
  std::uint8_t flags = 0;
  for (Index row = 0; field.flags && row < held.rows.Size(); ++row) {
    const std::uint8_t* first = field.flags + field.layout.At(i, sampleAt(1, row));
    flags = std::accumulate(first, first + width, flags, std::bit_or<>());
  }
  const bool complete = held.Size() == all.Size() && (flags & ghostBit) == 0 &&
                        (blocksInTile.empty() || blocksInTile.at(number) == 1);

  MapTile tile{{number, false, held, piece.block},
               std::vector<char>(complete ? TileBytes() : held.Size() * (PixelBytes() + 1))};
  VisitPixel(layout.type, [&](auto zero) {
    using Pixel = decltype(zero);
    for (Index row = 0; row < held.rows.Size(); ++row) {
      char* pixels = &tile.bytes[row * (complete ? TileSize : width) * PixelBytes()];
      Load<Pixel>(field, i, sampleAt(1, row), width, backward, pixels);
      const Index first = field.layout.At(i, sampleAt(1, row));
      for (Index k = 0; !complete && k < width; ++k) {
        const Index sample = first + (backward ? width - 1 - k : k);
        const bool ghost = field.flags && (field.flags[sample] & ghostBit) != 0;
        const bool hole = !layout.blocks.empty() && IsHole<Pixel>(pixels + k * PixelBytes());
        tile.bytes[held.Size() * PixelBytes() + row * width + k] = hole    ? Hole
                                                                   : ghost ? Ghost
                                                                           : Owned;
      }
    }
  });
  if (complete) {
    Finish(tile);
  }
  return tile;
}

void TileMaker::Finish(MapTile& tile) const {
  tile.finished = true;
  tile.bytes = StoredTile(std::move(tile.bytes), layout, storage);
}

std::vector<MapTile> TileMaker::Cut(const std::vector<MapPiece>& pieces, Index tileRow) const {
  const Range band = {tileRow * TileSize, (tileRow + 1) * TileSize};
  std::vector<std::pair<const MapPiece*, Index>> cuts;
  for (const MapPiece& piece : pieces) {
    const Box held = PixelsOf(piece.box);
    const Range columns = (held.rows & band).Empty() ? Range() : TilesOver(held.columns);
    for (Index column = columns.begin; column < columns.end; ++column) {
      cuts.emplace_back(&piece, tileRow * TilesAlong(layout, 0) + column);
    }
  }
  std::vector<MapTile> tiles(cuts.size());
  ForEachTile(static_cast<Index>(tiles.size()),
              [&](Index index) { tiles[index] = CutOne(*cuts[index].first, cuts[index].second); });
  return tiles;
}

MapTile TileMaker::JoinOne(std::vector<MapTile*> parts) const {
  const auto isFinished = [](const MapTile* part) { return part->finished; };
  if (const auto whole = std::find_if(parts.begin(), parts.end(), isFinished);
      whole != parts.end()) {
    return std::move(**whole);
  }
  std::stable_sort(parts.begin(), parts.end(),
                   [](const MapTile* a, const MapTile* b) { return a->block < b->block; });
  MapTile tile{*parts.front(), std::vector<char>(TileBytes())};
  const Box all = PixelsOf(tile.number);
  for (Index row = 0; row < all.rows.Size(); ++row) {
    VisitPixel(layout.type, [&](auto zero) {
      FillWithHoles<decltype(zero)>(&tile.bytes[row * TileSize * PixelBytes()], all.columns.Size());
    });
  }
  std::vector<char> priority(TileSize * TileSize, Absent);
  for (const MapTile* part : parts) {
    const char* pixel = part->bytes.data();
    const char* offered = pixel + part->held.Size() * PixelBytes();
    const Box held = part->held.Moved(-all.columns.begin, -all.rows.begin);
    for (Index row = held.rows.begin; row < held.rows.end; ++row) {
      for (Index at = row * TileSize + held.columns.begin; at < row * TileSize + held.columns.end;
           ++at, ++offered, pixel += PixelBytes()) {
        if (*offered > priority[at]) {
          priority[at] = *offered;
          std::copy_n(pixel, PixelBytes(), &tile.bytes[at * PixelBytes()]);
        }
      }
    }
  }
  if (layout.blocks.empty() &&
      TileSize * TileSize - std::count(priority.begin(), priority.end(), Absent) < all.Size()) {
    throw Error(AbsentMessage);
  }
  Finish(tile);
  return tile;
}

std::vector<MapTile> TileMaker::Join(std::vector<MapTile> parts, Index tileRow) const {
  const Index across = TilesAlong(layout, 0);
  std::vector<std::vector<MapTile*>> byColumn(across);
  for (MapTile& part : parts) {
    byColumn[part.number - tileRow * across].push_back(&part);
  }
  const auto isEmpty = [](const auto& column) { return column.empty(); };
  byColumn.erase(std::remove_if(byColumn.begin(), byColumn.end(), isEmpty), byColumn.end());
  const auto count = static_cast<Index>(byColumn.size());
  if (layout.blocks.empty() && count < across) {
    throw Error(AbsentMessage);
  }
  std::vector<MapTile> tiles(count);
  ForEachTile(count, [&](Index column) { tiles[column] = JoinOne(byColumn[column]); });
  return tiles;
}

std::vector<MapTile> GatherTiles(std::vector<MapTile> mine) {
  std::vector<Message<char, TileLabel>> outgoing(mine.size());
  std::transform(mine.begin(), mine.end(), outgoing.begin(), [](MapTile& tile) {
    return Message<char, TileLabel>{0, tile, std::move(tile.bytes)};
  });
  std::vector<MapTile> all;
  for (auto& message : AllToAll(std::move(outgoing), Ranks())) {
    all.push_back({message.label, std::move(message.records)});
  }
  return all;
}

} // namespace hillshade::io
