#include "Core/Lod/HeightBounds.h"

#include "Core/Base/Buffer.h"
#include "Core/Kernels/Kernels.h"

#include <algorithm>

namespace hillshade {
namespace {

constexpr int BlockBits = 6;
constexpr Index BlockSize = Index{1} << BlockBits;

/// The squares of 2^bits by 2^bits that `box` meets.
Box SquaresOver(const Box& box, std::size_t bits) {
  return {{box.columns.begin >> bits, (box.columns.Last() >> bits) + 1},
          {box.rows.begin >> bits, (box.rows.Last() >> bits) + 1}};
}

} // namespace

HeightBounds::HeightBounds(const Grid& grid, const Grid& lattice, const std::array<Index, 2>& first,
                           const Execution& execution)
    : whole{{0, lattice.columns.Size()}, {0, lattice.rows.Size()}} {
  const Box own = {{0, grid.columns.Size()}, {0, grid.rows.Size()}};
  Level finest(SquaresOver(own.Moved(first[0], first[1]), BlockBits));
  const Box& squares = finest.squares;
  const auto nodesOf = [&](int axis, Index square) {
    return Range{0, BlockSize + 1}.Moved(square * BlockSize - first[axis]) & own[axis];
  };
  ParallelFor(squares.rows.Size(), own.columns.Size() * BlockSize, execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      VisitPrecision(grid.heights, [&](auto zero) {
        using Real = decltype(zero);
        const auto& kernels = BestKernels().For<Real>();
        const Buffer<Real> row(own.columns.Size());
        for (Index y = squares.rows.begin + begin; y < squares.rows.begin + end; ++y) {
          for (auto [j, top] = nodesOf(1, y); j < top; ++j) {
            kernels.loadRow(grid.heights, 0, j, own.columns.Size(), row.Data());
            for (Index x = squares.columns.begin; x < squares.columns.end; ++x) {
              const auto [left, right] = nodesOf(0, x);
              finest.ranges[squares.At(x, y)].Include(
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

void HeightBounds::AddCoarserLevels() {
  while (SquaresOver(whole, BlockBits + levels.size() - 1).Size() > 1) {
    const Level& fine = *levels.back();
    Level coarse(SquaresOver(fine.squares, 1));
    for (Index y = fine.squares.rows.begin; y < fine.squares.rows.end; ++y) {
      for (Index x = fine.squares.columns.begin; x < fine.squares.columns.end; ++x) {
        coarse.ranges[coarse.squares.At(x / 2, y / 2)].Include(fine.ranges[fine.squares.At(x, y)]);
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
    while (SquaresOver(bounds.whole, BlockBits + shared).Size() > mostSquares) {
      ++shared;
    }
    const Level& level = *bounds.levels[shared];
    for (Index y = level.squares.rows.begin; y < level.squares.rows.end; ++y) {
      for (Index x = level.squares.columns.begin; x < level.squares.columns.end; ++x) {
        squares.push_back({x, y, level.ranges[level.squares.At(x, y)]});
      }
    }
  }
  squares = GatherRecords(squares, gather);
  if (mine.empty()) {
    return;
  }
  HeightBounds& first = mine.front();
  Level all(SquaresOver(first.whole, BlockBits + shared));
  for (const Square& square : squares) {
    all.ranges[all.squares.At(square.x, square.y)].Include(square.range);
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
  return level.ranges[level.squares.At(x >> shift, y >> shift)];
}

} // namespace hillshade
