#pragma once

#include "Core/Color/ColorTable.h"
#include "Core/Drape/PixelFinder.h"
#include "Core/Drape/Pixels.h"

// What one thread reads an image's pixels with.

namespace hillshade {

/// Gives the field that has a pixel: all of an image in memory, or one page of a large one.
class PixelPages {
public:
  explicit PixelPages(const PixelFinder& source) : finder(source) {}

  const Field& With(Index i, Index j) {
    if (!finder.large) {
      return finder.image.heights;
    }
    const std::array page = {i >> LargeImage::PageBits, j >> LargeImage::PageBits};
    Slot& slot = slots[2 * (page[1] & 1) + (page[0] & 1)];
    if (slot.page[0] != page[0] || slot.page[1] != page[1]) {
      slot = {page, finder.PageAt(page[0], page[1])};
    }
    return slot.pixels;
  }

private:
  struct Slot {
    std::array<Index, 2> page = {-1, -1};
    Field pixels;
  };

  const PixelFinder& finder;
  std::array<Slot, 4> slots;
};

/// Reads pixels as they are, and notes the range of those that are not colours.
template <class T>
struct PixelReader {
  PixelPages pages;
  Interval range = {};

  T Read(Index i, Index j) {
    const T pixel = PixelOf<T>(pages.With(i, j), i, j);
    if constexpr (!std::is_same_v<T, Rgba>) {
      range.Include(pixel);
    }
    return pixel;
  }
};

/// Reads the colours of categories. It remembers the latest, since a search of the table is slow.
struct CategoryReader {
  PixelPages pages;
  const ColorTable& table;
  Interval range = {};
  std::vector<std::pair<double, Rgba>> latest = {256, {Missing, 0}};

  Rgba Read(Index i, Index j) {
    const double value = pages.With(i, j).At(i, j);
    if (std::isnan(value)) {
      return 0;
    }
    auto& entry = latest[static_cast<Index>(std::min(std::abs(value), 1e15)) & 255];
    if (entry.first != value) {
      entry = {value, table.SegmentAt(value).color};
    }
    return entry.second;
  }
};

} // namespace hillshade
