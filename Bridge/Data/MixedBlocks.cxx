#include "Bridge/Data/MixedBlocks.h"

#include "Bridge/Data/CellCenters.h"
#include "Bridge/Ranks/Cluster.h"

namespace hillshade {
namespace {

struct CellBlock {
  Point2 step;
  /// Of the cells, a little enlarged.
  std::array<Interval, 2> reach;
};

CellBlock CellBlockOf(const Grid& grid) {
  CellBlock block = {{std::abs(grid.columns.MeanStep()), std::abs(grid.rows.MeanStep())}, {}};
  for (const Index j : {Index{0}, grid.rows.Size() - 1}) {
    for (const Index i : {Index{0}, grid.columns.Size() - 1}) {
      for (int axis = 0; axis < 2; ++axis) {
        const double margin = 0.6 * (block.step[0] * std::abs(grid.alongRow[axis]) +
                                     block.step[1] * std::abs(grid.alongColumn[axis]));
        block.reach[axis].Include(grid.Position(i, j)[axis] - margin);
        block.reach[axis].Include(grid.Position(i, j)[axis] + margin);
      }
    }
  }
  return block;
}

/// Blocks of one uneven grid differ in spacing too, but they do share a lattice.
bool IsImageOfCells(const Block& block) {
  return block.grid && block.nodes->IsA("vtkImageData") && HoldsCells(block) &&
         !block.elevation.name.empty() && !BoxOf(block.nodes)->IsVolume();
}

bool DifferInSpacing(const CellBlock& a, const CellBlock& b) {
  return std::abs(a.step[0] / b.step[0] - 1) + std::abs(a.step[1] / b.step[1] - 1) > 0.01;
}

bool AnyTouchAndDiffer(std::vector<CellBlock> blocks) {
  if (std::none_of(blocks.begin(), blocks.end(),
                   [&](const CellBlock& block) { return DifferInSpacing(block, blocks[0]); })) {
    return false;
  }
  std::sort(blocks.begin(), blocks.end(),
            [](const CellBlock& a, const CellBlock& b) { return a.reach[0].low < b.reach[0].low; });
  for (auto a = blocks.begin(); a != blocks.end(); ++a) {
    for (auto b = a + 1; b != blocks.end() && b->reach[0].low <= a->reach[0].high; ++b) {
      if (a->reach[1].low <= b->reach[1].high && b->reach[1].low <= a->reach[1].high &&
          DifferInSpacing(*a, *b)) {
        return true;
      }
    }
  }
  return false;
}

} // namespace

void MeshMixedBlocks(std::vector<Part>& parts) {
  constexpr Index mostCells = 1 << 22;
  Index cells = 0;
  for (const Part& part : parts) {
    cells += IsImageOfCells(part.block) ? part.block.Size() : 0;
  }
  if (Total(cells, GatherFromRanks) <= mostCells && HasMixedGrids(parts)) {
    OnAllRanks([&] {
      for (Part& part : parts) {
        if (IsImageOfCells(part.block)) {
          part.block.BecomeMesh();
        }
      }
    });
  }
}

bool HasMixedGrids(const std::vector<Part>& parts) {
  std::vector<CellBlock> outlines;
  for (const Part& part : parts) {
    if (IsImageOfCells(part.block) && part.block.Columns() > 1 && part.block.Rows() > 1) {
      outlines.push_back(CellBlockOf(*part.block.grid));
    }
  }
  return AnyTouchAndDiffer(GatherRecords(outlines, GatherFromRanks));
}

} // namespace hillshade
