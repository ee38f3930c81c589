#pragma once

#include "Core/Base/RecentlyUsed.h"
#include "Core/Grid/Box.h"
#include "Core/Grid/Grid.h"

#include <map>
#include <mutex>

namespace hillshade {

/// An image that is too large to hold. It is read in square pages at any level of detail, and keeps
/// the latest. Any thread may use it.
class LargeImage {
public:
  static constexpr int PageBits = 9;

  /// Level 0 is the image itself, and each further level has about half as many columns and rows.
  struct File {
    int topLevel = 0;
    /// Its heights give only the type of the pixels.
    std::function<Grid(int level)> latticeOf;
    /// A field that has at least those pixels, under their numbers in the level, and holds on to
    /// its memory. Throws Error.
    std::function<Field(int level, const Box& pixels)> read;
  };
  explicit LargeImage(File source) : file(std::move(source)) {}

  int TopLevel() const { return file.topLevel; }
  const Grid& LatticeOf(int level) const;

  /// The pixels of the page in column `x` and row `y`, and a field that has them.
  Box PixelsOf(int level, Index x, Index y) const;
  Field Page(int level, Index x, Index y) const;

private:
  /// 128 MB of colours or floats: the pixels under a large screen.
  static constexpr Index MostPages = 128;

  File file;
  mutable std::recursive_mutex turn;
  mutable std::map<int, Grid> lattices;
  mutable RecentlyUsed<std::tuple<int, Index, Index>, Field> pages{MostPages};
};

} // namespace hillshade
