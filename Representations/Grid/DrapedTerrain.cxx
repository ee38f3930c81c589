#include "Representations/Grid/DrapedTerrain.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Pipeline/Ghosts.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Drape/Refinement.h"
#include "Core/Drape/SmoothHeights.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>

namespace hillshade {
namespace {

/// On one rank: 11585 squared, or 1.3 GB of heights, colours and pyramid.
constexpr double MostNodes = 1 << 27;

/// A rectilinear grid cannot stand for it, so its lattice must be even.
bool IsRotated(const Grid& grid) {
  return grid.alongRow[1] != 0 || grid.alongColumn[0] != 0;
}

vtkSmartPointer<vtkDataArray> WorldCoordinates(const Axis& axis, double origin, double direction) {
  auto array = NewArray("", VTK_DOUBLE, 1, axis.Size());
  for (Index node = 0; node < axis.Size(); ++node) {
    static_cast<double*>(array->GetVoidPointer(0))[node] = origin + direction * axis[node];
  }
  return array;
}

vtkSmartPointer<vtkDataSet> EmptyLattice(const Block& block, const Axis& columns,
                                         const Axis& rows) {
  const Grid& grid = *block.grid;
  const int size[] = {static_cast<int>(columns.Size()), static_cast<int>(rows.Size()), 1};
  if (IsRotated(grid)) {
    const Point2 origin = grid.PositionAlong({columns[0], rows[0]});
    auto image = vtkSmartPointer<vtkImageData>::New();
    image->SetDimensions(size);
    image->SetOrigin(origin[0], origin[1], block.orientation.level);
    image->SetSpacing(columns.MeanStep(), rows.MeanStep(), 1);
    image->SetDirectionMatrix(grid.alongRow[0], grid.alongColumn[0], 0, grid.alongRow[1],
                              grid.alongColumn[1], 0, 0, 0, 1);
    return image;
  }
  auto lattice = vtkSmartPointer<vtkRectilinearGrid>::New();
  lattice->SetDimensions(size);
  lattice->SetXCoordinates(WorldCoordinates(columns, grid.origin[0], grid.alongRow[0]));
  lattice->SetYCoordinates(WorldCoordinates(rows, grid.origin[1], grid.alongColumn[1]));
  lattice->SetZCoordinates(WorldCoordinates(Axis::Even(1, 0, 1), block.orientation.level, 1));
  return lattice;
}

/// Marks the cells outside the drawn nodes as another rank's.
void AddGhosts(const Grid& grid, const std::array<NodeRange, 2>& drawn, const Axis& columns,
               const Axis& rows, vtkDataSet* lattice) {
  const auto ghostsAlong = [](const Axis& coarse, const NodeRange& range, const Axis& fine) {
    std::vector<std::uint8_t> flags;
    for (Index cell = 0; cell + 1 < fine.Size(); ++cell) {
      const double middle = (fine[cell] + fine[cell + 1]) / 2;
      const bool outside = (middle < coarse[range.first]) == (middle < coarse[range.last]);
      flags.push_back(outside ? vtkDataSetAttributes::DUPLICATECELL : 0);
    }
    return flags;
  };
  const auto across = ghostsAlong(grid.columns, drawn[0], columns);
  const auto array = NewArray(vtkDataSetAttributes::GhostArrayName(), VTK_UNSIGNED_CHAR, 1,
                              lattice->GetNumberOfCells());
  auto* next = static_cast<std::uint8_t*>(array->GetVoidPointer(0));
  for (const std::uint8_t row : ghostsAlong(grid.rows, drawn[1], rows)) {
    next = std::transform(across.begin(), across.end(), next,
                          [row](std::uint8_t column) { return column | row; });
  }
  lattice->GetCellData()->AddArray(array);
}

/// A part's grid, with the nodes across any gap after its last column or row. The refined pieces
/// then share their edges.
struct Coarse {
  Coarse(const Part& part, const Gaps& gaps);

  Grid grid;
  std::array<NodeRange, 2> drawn;
  Buffer<double> heights;
};

Coarse::Coarse(const Part& part, const Gaps& gaps)
    : grid(*part.block.grid), drawn(NodeRangesOf(OwnedNodes(part.block))) {
  for (int index = 0; index < 2; ++index) {
    Axis& axis = index == 0 ? grid.columns : grid.rows;
    if (gaps[index][1] != 0 && drawn[index].last == axis.Size() - 1) {
      std::vector<double> positions(axis.Size());
      std::generate(positions.begin(), positions.end(),
                    [&, node = Index{0}]() mutable { return axis[node++]; });
      positions.push_back(positions.back() + gaps[index][1]);
      axis = Axis(std::move(positions));
      ++drawn[index].last;
    }
  }
  const Rect nodes = {{0, grid.columns.Size()}, {0, grid.rows.Size()}};
  if (nodes.Size() > part.block.Size()) {
    heights = Buffer<double>(nodes.Size());
    for (Index j = 0; j < nodes.rows.end; ++j) {
      for (Index i = 0; i < nodes.columns.end; ++i) {
        heights[nodes.At(i, j)] = part.surface.grid.HeightAt(i, j);
      }
    }
    grid.heights = {};
    grid.heights.data = heights.Data();
    grid.heights.type = ValueType::Double;
    grid.heights.layout.rowStride = nodes.columns.end;
  }
}

vtkSmartPointer<vtkDataSet> Refined(const Block& block, const Coarse& coarse,
                                    const Refinement& plan) {
  const Axis columns(plan.positions[0]);
  const Axis rows(plan.positions[1]);
  auto lattice = EmptyLattice(block, columns, rows);
  const auto heights = NewArray("Heights", coarse.grid.heights.IsWide() ? VTK_DOUBLE : VTK_FLOAT, 1,
                                lattice->GetNumberOfPoints());
  SmoothHeights(coarse.grid, columns, rows, heights->GetVoidPointer(0), {ThreadCount(), {}});
  lattice->GetPointData()->SetScalars(heights);
  if (block.nodes->GetCellGhostArray()) {
    AddGhosts(coarse.grid, coarse.drawn, columns, rows, lattice);
  }
  return lattice;
}

} // namespace

FinerTerrain RefineForDrape(const Terrain& terrain, const PixelFinder& finder) {
  const std::vector<Part>& parts = terrain.Parts();
  double nodes = 0;
  bool allAreMaps = true;
  for (const Part& part : parts) {
    const auto& grid = part.block.grid;
    nodes += static_cast<double>(part.block.Size());
    allAreMaps = allAreMaps && grid && part.block.orientation.frame.upAxis == 2 &&
                 grid->columns.Size() > 1 && grid->rows.Size() > 1;
  }
  if (OnAnyRank(!allAreMaps)) {
    return {};
  }
  FinerTerrain finer;
  const auto mosaic = terrain.DrawnMosaic();
  std::vector<Coarse> coarse;
  std::vector<Refinement> plans;
  bool isFiner = false;
  OnAllRanks([&] {
    for (const Part& part : parts) {
      coarse.emplace_back(part, mosaic ? mosaic->BorderOf(mosaic->Mine().begin + plans.size()).gaps
                                       : Gaps());
      const Grid& grid = coarse.back().grid;
      plans.push_back(PlanRefinement(grid, coarse.back().drawn, finder, IsRotated(grid),
                                     MostNodes * static_cast<double>(part.block.Size()) / nodes,
                                     {ThreadCount(), {}}));
      isFiner = isFiner || plans.back().isFiner;
      finer.thinning = std::max(finer.thinning, plans.back().thinning);
    }
  });
  if (!OnAnyRank(isFiner)) {
    return finer;
  }
  const vtkNew<vtkMultiBlockDataSet> lattices;
  OnAllRanks([&] {
    for (std::size_t index = 0; index < parts.size(); ++index) {
      lattices->SetBlock(static_cast<unsigned>(index),
                         Refined(parts[index].block, coarse[index], plans[index]));
    }
  });
  InputSelection selection;
  selection.ground = terrain.GetSelection().ground;
  selection.ground.noData.clear();
  selection.ground.heightFrom = HeightFrom::Array;
  finer.terrain = std::make_shared<Terrain>(lattices, selection, terrain.GetSurvey());
  return finer;
}

} // namespace hillshade
