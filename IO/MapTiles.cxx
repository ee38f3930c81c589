#include "IO/MapTiles.h"

#include "Bridge/Cluster.h"
#include "Core/Kernels.h"
#include "Core/Parallel.h"

#include <cpl_conv.h>
#include <vtkDataSetAttributes.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

namespace hillshade::io {
namespace {

/// Of each pixel of an unfinished tile. A ghost's owner has the better value.
enum Worth : char { Absent, Ghost, Owned };

Box Overlap(const Box& a, const Box& b) {
  Box both;
  for (int axis = 0; axis < 2; ++axis) {
    both.first[axis] = std::max(a.first[axis], b.first[axis]);
    both.count[axis] =
        std::min(a.first[axis] + a.count[axis], b.first[axis] + b.count[axis]) - both.first[axis];
  }
  return both;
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

/// TIFF's predictors, for one row: 2 takes from each channel the one to its left, and 3 sorts the
/// bytes of floats by significance and takes from each the one before.
void Predict(const char* row, PixelType type, Index pixelBytes, char* result) {
  std::array<char, TileSize * sizeof(double)> sorted; // NOLINT: filled before it is read
  const Index lag = type == PixelType::Rgba ? pixelBytes : 1;
  for (Index byte = 0; type != PixelType::Rgba && byte < pixelBytes; ++byte) {
    for (Index k = 0; k < TileSize; ++k) {
      sorted[(pixelBytes - 1 - byte) * TileSize + k] = row[k * pixelBytes + byte];
    }
  }
  const char* bytes = type == PixelType::Rgba ? row : sorted.data();
  std::copy_n(bytes, lag, result);
  std::transform(bytes + lag, bytes + TileSize * pixelBytes, bytes, result + lag, std::minus<>());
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

std::pair<Index, Index> TileMaker::SampleRows(Index firstTileRow, Index tileRows) const {
  const Index end = std::min(layout.order.size[1], (firstTileRow + tileRows) * TileSize);
  const Index top = layout.whole.first[1] + layout.order.Source(1, firstTileRow * TileSize);
  const Index bottom = layout.whole.first[1] + layout.order.Source(1, end - 1);
  return {std::min(top, bottom), std::max(top, bottom)};
}

Box TileMaker::PixelsOf(Index tile) const {
  const Index across = TilesAlong(layout, 0);
  return Overlap({{tile % across * TileSize, tile / across * TileSize, 0}, {TileSize, TileSize, 1}},
                 {{}, layout.order.size});
}

Box TileMaker::PixelsOf(const MapPiece& piece) const {
  Box pixels = piece.box;
  for (int axis = 0; axis < 2; ++axis) {
    // A lattice with unit strides is its own inverse.
    const Index first = piece.box.first[axis] - layout.whole.first[axis];
    pixels.first[axis] = layout.order.Source(
        axis, layout.order.stride[axis] > 0 ? first : first + piece.box.count[axis] - 1);
  }
  return pixels;
}

MapTile TileMaker::CutOne(const MapPiece& piece, Index number) const {
  const Box all = PixelsOf(number);
  const Box held = Overlap(all, PixelsOf(piece));
  const auto sampleAt = [&](int axis, Index pixel) {
    return layout.whole.first[axis] + layout.order.Source(axis, pixel) - piece.box.first[axis];
  };
  const auto pixelAt = [&](Index row) {
    return (row - all.first[1]) * TileSize + held.first[0] - all.first[0];
  };
  const Field& field = piece.values;
  const bool backward = layout.order.stride[0] < 0;
  const Index width = held.count[0];
  const Index i = sampleAt(0, held.first[0] + (backward ? width - 1 : 0));
  const auto load = layout.type == PixelType::Rgba    ? Load<Rgba>
                    : layout.type == PixelType::Float ? Load<float>
                                                      : Load<double>;
  // Ghost points and cells have the same bit.
  constexpr std::uint8_t ghostBit = vtkDataSetAttributes::DUPLICATEPOINT;
  std::uint8_t flags = 0;
  MapTile tile{number, false, std::vector<char>(TileBytes())};
  for (Index row = held.first[1]; row < held.first[1] + held.count[1]; ++row) {
    load(field, i, sampleAt(1, row), width, backward, &tile.bytes[pixelAt(row) * PixelBytes()]);
    if (field.flags) {
      const std::uint8_t* first = field.flags + field.layout.At(i, sampleAt(1, row));
      flags = std::accumulate(first, first + width, flags, std::bit_or<>());
    }
  }
  if (held.Size() == all.Size() && (flags & ghostBit) == 0) {
    Finish(tile);
    return tile;
  }
  tile.bytes.resize(TileBytes() + TileSize * TileSize, Absent);
  for (Index row = held.first[1]; row < held.first[1] + held.count[1]; ++row) {
    const Index first = field.layout.At(i, sampleAt(1, row));
    for (Index k = 0; k < width; ++k) {
      tile.bytes[TileBytes() + pixelAt(row) + (backward ? width - 1 - k : k)] =
          field.flags && (field.flags[first + k] & ghostBit) != 0 ? Ghost : Owned;
    }
  }
  return tile;
}

void TileMaker::Finish(MapTile& tile) const {
  tile.finished = true;
  tile.bytes.resize(TileBytes());
  if (!compress) {
    return;
  }
  std::vector<char> predicted(TileBytes());
  for (Index first = 0; first < TileBytes(); first += TileSize * PixelBytes()) {
    Predict(&tile.bytes[first], layout.type, PixelBytes(), &predicted[first]);
  }
  constexpr int fastest = 1;
  std::size_t size = 0;
  const std::unique_ptr<void, decltype(&VSIFree)> packed(
      CPLZLibDeflate(predicted.data(), predicted.size(), fastest, nullptr, 0, &size), VSIFree);
  if (!packed) {
    throw Error("there is not enough memory.");
  }
  const auto* first = static_cast<const char*>(packed.get());
  tile.bytes = std::vector<char>(first, first + size);
}

std::vector<MapTile> TileMaker::Cut(const MapPiece& piece, Index tileRow) const {
  const Box held =
      Overlap(PixelsOf(piece), {{0, tileRow * TileSize, 0}, {layout.order.size[0], TileSize, 1}});
  if (held.Empty()) {
    return {};
  }
  const Index first = held.first[0] / TileSize;
  std::vector<MapTile> tiles((held.first[0] + held.count[0] - 1) / TileSize + 1 - first);
  ForEachTile(static_cast<Index>(tiles.size()), [&](Index index) {
    tiles[index] = CutOne(piece, tileRow * TilesAlong(layout, 0) + first + index);
  });
  return tiles;
}

MapTile TileMaker::JoinOne(const std::vector<MapTile*>& parts) const {
  const auto isFinished = [](const MapTile* part) { return part->finished; };
  if (const auto whole = std::find_if(parts.begin(), parts.end(), isFinished);
      whole != parts.end()) {
    return std::move(**whole);
  }
  const char* const absent = "part of the grid is absent.";
  if (parts.empty()) {
    throw Error(absent);
  }
  MapTile tile = std::move(*parts.front());
  char* worth = &tile.bytes[TileBytes()];
  for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
    const std::vector<char>& bytes = (*part)->bytes;
    for (Index pixel = 0; pixel < TileSize * TileSize; ++pixel) {
      if (bytes[TileBytes() + pixel] > worth[pixel]) {
        worth[pixel] = bytes[TileBytes() + pixel];
        std::copy_n(&bytes[pixel * PixelBytes()], PixelBytes(), &tile.bytes[pixel * PixelBytes()]);
      }
    }
  }
  if (TileSize * TileSize - std::count(worth, worth + TileSize * TileSize, Absent) <
      PixelsOf(tile.number).Size()) {
    throw Error(absent);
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
  std::vector<MapTile> tiles(across);
  ForEachTile(across, [&](Index column) { tiles[column] = JoinOne(byColumn[column]); });
  return tiles;
}

std::vector<MapTile> GatherTiles(std::vector<MapTile> mine) {
  using Header = std::array<Index, 3>;
  std::vector<char> message;
  if (ThisRank() > 0) {
    for (const MapTile& tile : std::exchange(mine, {})) {
      const Header header = {tile.number, tile.finished, static_cast<Index>(tile.bytes.size())};
      const auto* first = reinterpret_cast<const char*>(header.data());
      message.insert(message.end(), first, first + sizeof header);
      message.insert(message.end(), tile.bytes.begin(), tile.bytes.end());
    }
  }
  message = GatherOnFirstRank(message);
  for (const char* next = message.data(); next != message.data() + message.size();) {
    Header header{};
    std::memcpy(header.data(), next, sizeof header);
    next += sizeof header + header[2];
    mine.push_back({header[0], header[1] != 0, {next - header[2], next}});
  }
  return mine;
}

} // namespace hillshade::io
