#include "Representations/Grid/PickIds.h"

#include "Bridge/Data/Extents.h"

namespace hillshade {

PickIds::PickIds(const Scene& scene, const Block& block, bool cells) {
  const bool nodesAreCells = block.nodes != block.source;
  offset = cells == nodesAreCells ? 0.5F : cells ? 0.0F : 1.0F;

  // A selection is extracted from the whole cube, even if one layer was all that was read.
  Box box = *BoxOf(block.source);
  const auto& slice = scene.terrain->GetSelection().slice;
  const std::array<int, 3>& axes = block.orientation.indexAxes;
  if (slice && scene.cube) {
    box[axes[2]] = (*scene.cube)[axes[2]];
  }
  box = cells ? box.Cells() : box;
  const Range& layers = box[axes[2]];
  layout = LayerLayout(box, axes,
                       slice ? std::min<Index>(slice->index, layers.Last()) - layers.begin : 0);
  last = {box[axes[0]].Size() - 1, box[axes[1]].Size() - 1};
}

PickIds::PickIds(const Box& nodes, bool cells) : offset(cells ? 0.0F : 0.5F) {
  const Box box = cells ? nodes.Cells() : nodes;
  layout = LayerLayout(box, {0, 1, 2}, 0);
  last = {box.columns.Last(), box.rows.Last()};
}

} // namespace hillshade
