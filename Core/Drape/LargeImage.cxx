#include "Core/Drape/LargeImage.h"

#include <algorithm>

namespace hillshade {
namespace {

/// 128 MB of colours or floats: the pixels under a large screen.
constexpr std::size_t MostPages = 128;

} // namespace

const Grid& LargeImage::LatticeOf(int level) const {
  const std::lock_guard lock(turn);
  const auto found = lattices.find(level);
  return found != lattices.end() ? found->second
                                 : lattices.emplace(level, file.latticeOf(level)).first->second;
}

Box LargeImage::PixelsOf(int level, Index x, Index y) const {
  const Grid& lattice = LatticeOf(level);
  return Box{{x << PageBits, (x + 1) << PageBits}, {y << PageBits, (y + 1) << PageBits}} &
         Box{{0, lattice.columns.Size()}, {0, lattice.rows.Size()}};
}

Field LargeImage::Page(int level, Index x, Index y) const {
  const std::lock_guard lock(turn);
  auto found = pages.find({level, x, y});
  if (found == pages.end()) {
    if (pages.size() >= MostPages) {
      pages.erase(std::min_element(pages.begin(), pages.end(), [](const auto& a, const auto& b) {
        return a.second.lastUse < b.second.lastUse;
      }));
    }
    found = pages.insert({{level, x, y}, {file.read(level, PixelsOf(level, x, y))}}).first;
  }
  found->second.lastUse = ++uses;
  return found->second.pixels;
}

} // namespace hillshade
