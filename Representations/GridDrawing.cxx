#include "Representations/GridDrawing.h"

#include "Bridge/CellCenters.h"
#include "Bridge/Cluster.h"

#include <vtkDataSetAttributes.h>
#include <vtkUnsignedCharArray.h>

namespace hillshade {
namespace {

/// Leaves out the ghost cells around a piece, which its neighbours draw.
std::array<NodeRange, 2> OwnedNodes(const Block& block) {
  std::array<NodeRange, 2> owned = {
      {{0, block.grid->columns.Size() - 1}, {0, block.grid->rows.Size() - 1}}};
  vtkUnsignedCharArray* ghosts = block.nodes->GetCellGhostArray();
  if (!ghosts || owned[0].last == 0 || owned[1].last == 0) {
    return owned;
  }
  const Extent cells = CenterExtent(*ExtentOf(block.nodes));
  const auto& axes = block.placement.indexAxes;
  const Layout layout = LayerLayout(cells, axes, NodesAlong(cells, axes[2]) / 2);
  const Index middle[] = {(owned[0].last - 1) / 2, (owned[1].last - 1) / 2};
  for (int axis = 0; axis < 2; ++axis) {
    const auto isGhost = [&](Index cell) {
      const Index id = axis == 0 ? layout.At(cell, middle[1]) : layout.At(middle[0], cell);
      return (ghosts->GetValue(id) & vtkDataSetAttributes::DUPLICATECELL) != 0;
    };
    NodeRange& range = owned[axis];
    while (range.first < range.last && isGhost(range.first)) {
      ++range.first;
    }
    while (range.first < range.last && isGhost(range.last - 1)) {
      --range.last;
    }
  }
  return owned;
}

} // namespace

void GridDrawing::SetLift(std::optional<double> lift) {
  const Grid& grid = *part.block.grid;
  if (!patches || patches->IsRelief() != lift.has_value()) {
    patches.emplace(grid, OwnedNodes(part.block), lift.has_value(), Execution{ThreadCount(), {}});
  }
  const Placement& placement = part.block.placement;
  const Point2 origin = grid.Position(0, 0);
  const auto setRow = [&](std::size_t row, const std::array<double, 4>& values) {
    std::copy(values.begin(), values.end(), &toDataset[4 * row]);
  };
  setRow(placement.frame.EastAxis(), {grid.alongRow[0], grid.alongColumn[0], 0, origin[0]});
  setRow(placement.frame.NorthAxis(), {grid.alongRow[1], grid.alongColumn[1], 0, origin[1]});
  setRow(placement.frame.upAxis,
         {0, 0, lift.value_or(0), level + lift.value_or(0) * patches->Datum()});
  setRow(3, {0, 0, 0, 1});
}

void GridDrawing::IncludeBounds(std::array<Interval, 3>& bounds) const {
  const auto box = patches->BoxOf({patches->TopLevel(), 0, 0});
  for (std::size_t world = 0; box && world < 3; ++world) {
    const double* row = &toDataset[4 * world];
    Interval sum = {row[3], row[3]};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      sum.low += std::min(row[axis] * (*box)[axis].low, row[axis] * (*box)[axis].high);
      sum.high += std::max(row[axis] * (*box)[axis].low, row[axis] * (*box)[axis].high);
    }
    bounds[world].Include(sum);
  }
}

} // namespace hillshade
