#include "Core/Occlusion/JoinedPieces.h"

#include "Core/Kernels/Kernels.h"

#include <numeric>
#include <tuple>

namespace hillshade {

JoinedPieces* EvenHeights::Joined() {
  constexpr std::size_t fewPerRank = 16;
  if (!joined && !fillsHoles &&
      mosaic.Pieces().size() > fewPerRank * mosaic.GetCommunicator().size) {
    joined = std::make_shared<JoinedPieces>(*this);
  }
  return joined.get();
}

JoinedPieces::JoinedPieces(const EvenHeights& pieces) {
  const Mosaic& mosaic = pieces.mosaic;
  std::vector<const Grid*> mine;
  mosaic.GetCommunicator().together([&] {
    for (Index piece = mosaic.Mine().begin; piece < mosaic.Mine().end; ++piece) {
      places.emplace_back(mosaic.Pieces()[piece].nodes, boxes.size());
      boxes.push_back(places.back().first);
    }
    JoinAlong(0);
    JoinAlong(1);
    CopyHeights(mosaic);
    for (std::size_t index = 0; index < boxes.size(); ++index) {
      Grid& grid = grids.emplace_back();
      grid.heights.data = heights[index].Data();
      grid.heights.type = ValueType::Double;
      grid.heights.layout.rowStride = boxes[index].columns.Size();
      mine.push_back(&grid);
    }
  });
  relief.emplace(mosaic.CutInto(boxes, mine), pieces.ground, pieces.heights, pieces.north, false);
}

void JoinedPieces::JoinAlong(int axis) {
  std::vector<std::size_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](std::size_t box) {
    return std::tuple(boxes[box][1 - axis].begin, boxes[box][1 - axis].end, boxes[box][axis].begin);
  };
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return key(a) < key(b); });
  std::vector<Box> joined;
  std::vector<std::size_t> renumbered(boxes.size());
  for (const std::size_t index : order) {
    const Box& box = boxes[index];
    if (joined.empty() || joined.back()[1 - axis] != box[1 - axis] ||
        joined.back()[axis].end < box[axis].begin) {
      joined.push_back(box);
    }
    joined.back() = joined.back() | box;
    renumbered[index] = joined.size() - 1;
  }
  boxes = std::move(joined);
  for (auto& [nodes, box] : places) {
    box = renumbered[box];
  }
}

void JoinedPieces::CopyHeights(const Mosaic& mosaic) {
  for (const Box& box : boxes) {
    heights.emplace_back(box.Size(), Missing);
  }
  Index piece = mosaic.Mine().begin;
  for (const auto& [nodes, box] : places) {
    const Field& own = mosaic.Pieces()[piece++].grid->heights;
    std::vector<double> row(nodes.columns.Size());
    for (Index j = nodes.rows.begin; j < nodes.rows.end; ++j) {
      BestKernels().wide.loadRow(own, 0, j - nodes.rows.begin, nodes.columns.Size(), row.data());
      double* joined = &heights[box][boxes[box].At(nodes.columns.begin, j)];
      std::transform(row.begin(), row.end(), joined, joined, [](double height, double known) {
        return std::isnan(known) ? height : known;
      });
    }
  }
}

} // namespace hillshade
