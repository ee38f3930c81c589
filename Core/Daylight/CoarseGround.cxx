#include "Core/Daylight/CoarseGround.h"

#include "Core/Drape/Interpolation.h"
#include "Core/Occlusion/FillTriangles.h"

#include <cstring>

namespace hillshade {

CoarseGround::CoarseGround(const MapExtent& map, const Point2& nodes, const Interval& all)
    : range(all), coarseness(std::max(1.0, std::sqrt(nodes[0] * nodes[1]) / 512)) {
  const auto axis = [&](int index) {
    const Index cells = std::clamp<Index>(std::llround((nodes[index] - 1) / coarseness), 1, 4096);
    return Axis::Even(cells + 1, map[index].low, map[index].Length() / static_cast<double>(cells));
  };
  grid.columns = axis(0);
  grid.rows = axis(1);
  heights = Buffer<float>(grid.columns.Size() * grid.rows.Size(), Missing);
  grid.heights.data = heights.Data();
  grid.heights.layout.rowStride = grid.columns.Size();
}

void CoarseGround::Add(const Occluder& piece, const MeshFrame& frame, bool geographic) {
  if (piece.grid) {
    AddGrid(*piece.grid);
    return;
  }
  std::vector<Point3> places(piece.Size());
  for (Index node = 0; node < piece.Size(); ++node) {
    const auto [x, y, height] = piece.Place(node, frame);
    places[node] = {PlaceAt(grid.columns, x), PlaceAt(grid.rows, y), height - range.low};
  }
  FillTriangles(piece, places, geographic ? 360 / grid.columns.MeanStep() : 0, grid,
                heights.Data());
}

void CoarseGround::AddGrid(const Grid& piece) {
  Footprint footprint;
  footprint.Include(piece);
  Box under;
  for (int index = 0; index < 2; ++index) {
    const Axis& axis = index == 0 ? grid.columns : grid.rows;
    const Interval& span = footprint.gridMap[index];
    under[index] =
        Range{std::llround(PlaceAt(axis, span.low)), std::llround(PlaceAt(axis, span.high)) + 1}
            .Grown(1) &
        Range{0, axis.Size()};
  }
  const auto nearest = [](const Axis& axis, double position) {
    return AreaTaps(axis.Size() > 1 ? PlaceAt(axis, position) : Missing, axis.Size(), 1, true)
        .nodes;
  };
  for (Index j = under.rows.begin; j < under.rows.end; ++j) {
    for (Index i = under.columns.begin; i < under.columns.end; ++i) {
      const Point2 along =
          piece.AlongAxes({grid.columns[i] - piece.origin[0], grid.rows[j] - piece.origin[1]});
      if (const Box node = {nearest(piece.columns, along[0]), nearest(piece.rows, along[1])};
          !node.Empty()) {
        float& height = heights[j * grid.columns.Size() + i];
        height = std::fmax(
            height,
            static_cast<float>(piece.heights.At(node.columns.begin, node.rows.begin) - range.low));
      }
    }
  }
}

void CoarseGround::Pool(const Communicator& communicator) {
  // The bits of floats from 0 up are in their order. One more leaves 0 for what is missing.
  std::vector<std::uint32_t> codes(grid.columns.Size() * grid.rows.Size());
  const auto count = static_cast<Index>(codes.size());
  for (Index node = 0; node < count; ++node) {
    if (const float height = heights[node]; !std::isnan(height)) {
      const float positive = height > 0 ? height : 0;
      std::memcpy(&codes[node], &positive, sizeof positive);
      ++codes[node];
    }
  }
  communicator.reduce(codes.data(), count, Reduction::Maximum);
  for (Index node = 0; node < count; ++node) {
    if (codes[node]-- > 0) {
      std::memcpy(&heights[node], &codes[node], sizeof(float));
    }
  }
}

} // namespace hillshade
