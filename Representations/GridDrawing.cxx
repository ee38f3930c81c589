#include "Representations/GridDrawing.h"

#include "Bridge/Cluster.h"
#include "Bridge/Ghosts.h"

namespace hillshade {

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
