#include "Core/HeightBounds.h"

#include "Core/Buffer.h"
#include "Core/Kernels.h"

#include <algorithm>

namespace hillshade {
namespace {

constexpr int BlockBits = 6;
constexpr Index BlockSize = Index{1} << BlockBits;

} // namespace

HeightBounds::HeightBounds(const Grid& grid, const Execution& execution) {
  const Index width = grid.columns.Size();
  const Index height = grid.rows.Size();
  Level finest = {(width - 1) / BlockSize + 1, (height - 1) / BlockSize + 1, {}};
  finest.ranges.resize(finest.columns * finest.rows);
  ParallelFor(finest.rows, width * BlockSize, execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      VisitPrecision(grid.heights, [&](auto zero) {
        using Real = decltype(zero);
        const auto& kernels = BestKernels().For<Real>();
        const Buffer<Real> row(width);
        for (Index y = begin; y < end; ++y) {
          for (Index j = y * BlockSize; j < std::min(height, (y + 1) * BlockSize + 1); ++j) {
            kernels.loadRow(grid.heights, 0, j, width, row.Data());
            for (Index x = 0; x < finest.columns; ++x) {
              finest.ranges[y * finest.columns + x].Include(kernels.range(
                  row.Data() + x * BlockSize, std::min(BlockSize + 1, width - x * BlockSize)));
            }
          }
        }
      });
    };
  });
  levels.push_back(std::move(finest));

  while (levels.back().ranges.size() > 1) {
    const Level& fine = levels.back();
    Level coarse = {(fine.columns + 1) / 2, (fine.rows + 1) / 2, {}};
    coarse.ranges.resize(coarse.columns * coarse.rows);
    for (Index y = 0; y < fine.rows; ++y) {
      for (Index x = 0; x < fine.columns; ++x) {
        coarse.ranges[y / 2 * coarse.columns + x / 2].Include(fine.ranges[y * fine.columns + x]);
      }
    }
    levels.push_back(std::move(coarse));
  }
}

Interval HeightBounds::Of(int bits, Index x, Index y) const {
  const int shift = std::max(0, BlockBits - bits);
  const Level& level = levels[std::clamp(bits - BlockBits, 0, static_cast<int>(levels.size()) - 1)];
  return level.ranges[(y >> shift) * level.columns + (x >> shift)];
}

} // namespace hillshade
