#include "Representations/Grid/PickIds.h"

#include "Bridge/Data/CellCenters.h"

namespace hillshade {

PickIds::PickIds(const Scene& scene, const Block& block, bool cells) {
  const bool nodesAreCells = block.nodes != block.source;
  offset = cells == nodesAreCells ? 0.5F : cells ? 0.0F : 1.0F;

  // A selection is extracted from the whole cube, even if one layer was all that was read.
  Extent extent = *ExtentOf(block.source);
  const auto& slice = scene.terrain->GetSelection().slice;
  const std::size_t across = block.orientation.indexAxes[2];
  if (slice && scene.cubeExtent) {
    extent[2 * across] = (*scene.cubeExtent)[2 * across];
    extent[2 * across + 1] = (*scene.cubeExtent)[2 * across + 1];
  }
  extent = cells ? CenterExtent(extent) : extent;
  const Index layer =
      slice ? std::min(slice->index, extent[2 * across + 1]) - extent[2 * across] : 0;
  layout = LayerLayout(extent, block.orientation.indexAxes, layer);
  for (int axis = 0; axis < 2; ++axis) {
    last[axis] = NodesAlong(extent, block.orientation.indexAxes[axis]) - 1;
  }
}

} // namespace hillshade
