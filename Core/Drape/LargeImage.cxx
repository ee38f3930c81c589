#include "Core/Drape/LargeImage.h"

namespace hillshade {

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
  const Field* held = pages.Use({level, x, y});
  return held ? *held : pages.Keep({level, x, y}, file.read(level, PixelsOf(level, x, y)));
}

} // namespace hillshade
