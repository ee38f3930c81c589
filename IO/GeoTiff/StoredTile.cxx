#include "IO/GeoTiff/StoredTile.h"

#include "IO/GeoTiff/MapTiles.h"

#include <cpl_conv.h>

#include <numeric>

namespace hillshade::io {
namespace {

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

template <class Level, class Number>
std::vector<char> GreyLevels(const Number* numbers, const std::string& name,
                             const Storage& storage) {
  const Interval range = storage.greyRange.Empty() ? Interval{0, 1} : storage.greyRange;
  constexpr double steps = std::numeric_limits<Level>::max() - 1;
  std::vector<char> bytes(TileSize * TileSize * sizeof(Level));
  auto* levels = reinterpret_cast<Level*>(bytes.data());
  Interval found;
  for (Index k = 0; k < TileSize * TileSize; ++k) {
    const double share = (numbers[k] - range.low) / range.Length();
    found.Include(share);
    levels[k] =
        std::isnan(share) ? 0 : static_cast<Level>(1.5 + steps * std::clamp(share, 0.0, 1.0));
  }
  constexpr double rounding = 1e-3;
  if (storage.greyRange.Empty() && (found.low < -rounding || found.high > 1 + rounding)) {
    throw Error("the array '" + name +
                "' has values outside 0 to 1. Set GreyRange to those for "
                "black and white: -1 and 1 for the shade of the styles Grdimage and Grdgradient.");
  }
  // Predictor 2, which takes from each level the one to its left.
  for (Level* row = levels; storage.deflate && row < levels + TileSize * TileSize;
       row += TileSize) {
    std::adjacent_difference(row, row + TileSize, row);
  }
  return bytes;
}

template <class Number>
std::vector<char> GreyTile(const std::vector<char>& pixels, const std::string& name,
                           const Storage& storage) {
  const auto* numbers = reinterpret_cast<const Number*>(pixels.data());
  return storage.greyBits == 8 ? GreyLevels<std::uint8_t>(numbers, name, storage)
                               : GreyLevels<std::uint16_t>(numbers, name, storage);
}

std::vector<char> Predicted(const std::vector<char>& pixels, PixelType type) {
  std::vector<char> predicted(pixels.size());
  const auto rowBytes = static_cast<Index>(pixels.size()) / TileSize;
  for (Index first = 0; first < TileSize * rowBytes; first += rowBytes) {
    Predict(&pixels[first], type, rowBytes / TileSize, &predicted[first]);
  }
  return predicted;
}

std::vector<char> Deflated(const std::vector<char>& bytes) {
  constexpr int fastest = 1;
  std::size_t size = 0;
  const std::unique_ptr<void, decltype(&VSIFree)> packed(
      CPLZLibDeflate(bytes.data(), bytes.size(), fastest, nullptr, 0, &size), VSIFree);
  if (!packed) {
    throw Error("there is not enough memory.");
  }
  const auto* first = static_cast<const char*>(packed.get());
  return {first, first + size};
}

} // namespace

std::vector<char> StoredTile(std::vector<char> pixels, const MapLayout& layout,
                             const Storage& storage) {
  if (storage.greyBits > 0) {
    pixels = layout.type == PixelType::Float ? GreyTile<float>(pixels, layout.name, storage)
                                             : GreyTile<double>(pixels, layout.name, storage);
  } else if (storage.deflate) {
    pixels = Predicted(pixels, layout.type);
  }
  return storage.deflate ? Deflated(pixels) : std::move(pixels);
}

} // namespace hillshade::io
