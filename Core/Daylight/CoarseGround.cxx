#include "Core/Daylight/CoarseGround.h"

#include "Core/Drape/Interpolation.h"
#include "Core/Occlusion/FillTriangles.h"

#include <cstring>

namespace hillshade {
namespace {

/// The node nearest to a position, and how far that lies toward the next, which may be another
/// piece's.
struct NearNode {
  NearNode(const Axis& axis, double position) {
    constexpr double steps = 32;
    const auto size = static_cast<double>(axis.Size());
    const double exact = size > 1 ? PlaceAt(axis, position) : Missing;
    if (!(exact > -1 && exact < size)) {
      return;
    }
    const double place = static_cast<double>(WholeSteps((exact + 1) * steps)) / steps - 1;
    if (place >= -0.5 && place < size - 0.5) {
      node = Rounded(place);
      const double offset = place - static_cast<double>(node);
      next = (offset < 0 ? axis.Before(node) : axis.After(node)).node;
      share = next == Axis::NoNode ? 0 : std::abs(offset);
    }
  }

  Index node = -1;
  Index next = Axis::NoNode;
  double share = 0;
};

} // namespace

double CoarseGround::CoarsenessFor(const Point2& nodes) {
  return std::max(1.0, std::sqrt(nodes[0] * nodes[1]) / 512);
}

CoarseGround::CoarseGround(const MapExtent& map, const Point2& nodes, const Interval& all)
    : range(all), coarseness(CoarsenessFor(nodes)) {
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

void CoarseGround::Add(const Occluder& piece, const Box& own, const MeshFrame& frame,
                       bool geographic) {
  if (piece.grid) {
    AddGrid(*piece.grid, own);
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

void CoarseGround::AddGrid(const Grid& piece, const Box& own) {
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
  for (Index j = under.rows.begin; j < under.rows.end; ++j) {
    for (Index i = under.columns.begin; i < under.columns.end; ++i) {
      const Point2 along =
          piece.AlongAxes({grid.columns[i] - piece.origin[0], grid.rows[j] - piece.origin[1]});
      const NearNode column(piece.columns, along[0]);
      const NearNode row(piece.rows, along[1]);
      if (!piece.Holds(column.node, row.node) || !own.Holds(column.node, row.node)) {
        continue;
      }
      const double nearest = piece.heights.At(column.node, row.node);
      const auto rise = [&](const NearNode& near, Index toColumn, Index toRow) {
        const double step = near.share > 0 ? piece.HeightAt(toColumn, toRow) - nearest : 0;
        return std::isnan(step) ? 0 : near.share * step;
      };
      float& height = heights[j * grid.columns.Size() + i];
      height = std::fmax(height, static_cast<float>(nearest - range.low +
                                                    rise(column, column.next, row.node) +
                                                    rise(row, column.node, row.next)));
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
