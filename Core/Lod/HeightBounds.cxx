#include "Core/Lod/HeightBounds.h"

#include "Core/Base/Buffer.h"
#include "Core/Kernels/Kernels.h"

#include <algorithm>

namespace hillshade {
namespace {

constexpr int BlockBits = 6;
constexpr Index BlockSize = Index{1} << BlockBits;

} // namespace

HeightBounds::Level::Level(const std::array<Index, 2>& firstSquare,
                           const std::array<Index, 2>& lastSquare)
    : first(firstSquare), last(lastSquare), ranges(Place(last[0], last[1]) + 1) {}

HeightBounds::HeightBounds(const Grid& grid, const Grid& lattice, const std::array<Index, 2>& first,
                           const Execution& execution)
    : lastNode{lattice.columns.Size() - 1, lattice.rows.Size() - 1} {
  const std::array<Index, 2> size = {grid.columns.Size(), grid.rows.Size()};
  Level finest({first[0] >> BlockBits, first[1] >> BlockBits},
               {(first[0] + size[0] - 1) >> BlockBits, (first[1] + size[1] - 1) >> BlockBits});
  // The grid's own nodes in a square.
  const auto nodesOf = [&](int axis, Index square) {
    return std::pair(std::max<Index>(0, square * BlockSize - first[axis]),
                     std::min(size[axis], (square + 1) * BlockSize + 1 - first[axis]));
  };
  const Index squareRows = finest.last[1] + 1 - finest.first[1];
  ParallelFor(squareRows, size[0] * BlockSize, execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      VisitPrecision(grid.heights, [&](auto zero) {
        using Real = decltype(zero);
        const auto& kernels = BestKernels().For<Real>();
        const Buffer<Real> row(size[0]);
        for (Index y = finest.first[1] + begin; y < finest.first[1] + end; ++y) {
          for (auto [j, top] = nodesOf(1, y); j < top; ++j) {
            kernels.loadRow(grid.heights, 0, j, size[0], row.Data());
            for (Index x = finest.first[0]; x <= finest.last[0]; ++x) {
              const auto [left, right] = nodesOf(0, x);
              finest.ranges[finest.Place(x, y)].Include(
                  kernels.range(row.Data() + left, right - left));
            }
          }
        }
      });
    };
  });
  levels.push_back(std::make_shared<Level>(std::move(finest)));
  AddCoarserLevels();
}

std::array<Index, 2> HeightBounds::LastSquareAt(std::size_t level) const {
  return {lastNode[0] >> (BlockBits + level), lastNode[1] >> (BlockBits + level)};
}

void HeightBounds::AddCoarserLevels() {
  while (LastSquareAt(levels.size() - 1) != std::array<Index, 2>{0, 0}) {
    const Level& fine = *levels.back();
    Level coarse({fine.first[0] / 2, fine.first[1] / 2}, {fine.last[0] / 2, fine.last[1] / 2});
    for (Index y = fine.first[1]; y <= fine.last[1]; ++y) {
      for (Index x = fine.first[0]; x <= fine.last[0]; ++x) {
        coarse.ranges[coarse.Place(x / 2, y / 2)].Include(fine.ranges[fine.Place(x, y)]);
      }
    }
    levels.push_back(std::make_shared<Level>(std::move(coarse)));
  }
}

void HeightBounds::Pool(std::vector<HeightBounds>& mine, const Gather& gather) {
  struct Square {
    Index x;
    Index y;
    Interval range;
  };
  constexpr Index mostSquares = 1 << 16;
  std::size_t shared = 0;
  std::vector<Square> squares;
  for (const HeightBounds& bounds : mine) {
    while ((bounds.LastSquareAt(shared)[0] + 1) * (bounds.LastSquareAt(shared)[1] + 1) >
           mostSquares) {
      ++shared;
    }
    const Level& level = *bounds.levels[shared];
    for (Index y = level.first[1]; y <= level.last[1]; ++y) {
      for (Index x = level.first[0]; x <= level.last[0]; ++x) {
        squares.push_back({x, y, level.ranges[level.Place(x, y)]});
      }
    }
  }
  squares = GatherRecords(squares, gather);
  if (mine.empty()) {
    return;
  }
  HeightBounds& first = mine.front();
  Level all({0, 0}, first.LastSquareAt(shared));
  for (const Square& square : squares) {
    all.ranges[all.Place(square.x, square.y)].Include(square.range);
  }
  first.levels.resize(shared);
  first.levels.push_back(std::make_shared<Level>(std::move(all)));
  first.AddCoarserLevels();
  for (HeightBounds& bounds : mine) {
    for (std::size_t level = shared; level < first.levels.size(); ++level) {
      bounds.levels[level] = first.levels[level];
    }
  }
}

Interval HeightBounds::Of(int bits, Index x, Index y) const {
  const int shift = std::max(0, BlockBits - bits);
  const Level& level =
      *levels[std::clamp(bits - BlockBits, 0, static_cast<int>(levels.size()) - 1)];
  return level.ranges[level.Place(x >> shift, y >> shift)];
}

} // namespace hillshade
