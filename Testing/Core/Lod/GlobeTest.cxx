#include "Core/Geo/Globe.h"
#include "Core/Lod/GridOnGlobe.h"

#include <gtest/gtest.h>

namespace hillshade {
namespace {

constexpr double GlobeLift = 3;

struct Planet {
  Planet(Index columns, Index rows, const Point2& first, const Point2& step)
      : values(columns * rows) {
    grid.columns = Axis::Even(columns, first[0], step[0]);
    grid.rows = Axis::Even(rows, first[1], step[1]);
    // Rough in the west only, so that the levels of detail differ across the date line.
    for (Index node = 0; node < columns * rows; ++node) {
      const Point2 place = grid.Position(node % columns, node / columns);
      const auto [x, y, z] = OnGlobe({1, 0}, place[0], place[1], 0);
      values[node] = static_cast<float>(100 * z + (y < 0 ? -9000 * y * std::sin(30 * z + x) : 0));
    }
    grid.heights.data = values.data();
    grid.heights.layout.rowStride = columns;
  }

  DrawList Draw(Projection camera) const {
    const Box all = {{0, grid.columns.Size()}, {0, grid.rows.Size()}};
    Patches patches(grid, {&grid, {}, all}, HeightBounds(grid, grid, {}, {}));
    patches.CloseOnGlobe(ground);
    const GridOnGlobe globe(grid, ground, patches, GlobeLift);
    camera.globe = &globe;
    return PlanDrawList(patches, camera, 1);
  }

  std::vector<float> values;
  Grid grid;
  Ground ground{Coordinates::Geographic, {}, {}};
};

/// In perspective, straight down, with a view of 53 degrees and 600 pixels.
Projection Above(double longitude, double latitude, double altitude) {
  const Vector3 eye = OnGlobe({}, longitude, latitude, altitude);
  const Vector3 down = eye.Unit() * -1;
  const Vector3 right = down.Cross({0.3, 0.2, 1}).Unit();
  const std::array<Vector3, 4> rows = {right * 2, right.Cross(down) * 2, down, down};
  Projection camera = {{}, {600, 600}};
  for (std::size_t row = 0; row < 4; ++row) {
    std::copy(rows[row].begin(), rows[row].end(), &camera.matrix[4 * row]);
    camera.matrix[4 * row + 3] = -rows[row].Dot(eye) - (row == 2 ? 2 : 0);
  }
  return camera;
}

/// In the middle of the view, no edge belongs to just one triangle.
void ExpectClosed(const DrawList& list, const Projection& camera) {
  using Place = std::array<float, 3>;
  std::map<std::pair<Place, Place>, int> edges;
  for (std::size_t index = 0; index < list.indices.size(); ++index) {
    const Place from = list.bent[list.indices[index]];
    const Place to = list.bent[list.indices[index / 3 * 3 + (index + 1) % 3]];
    edges[std::minmax(from, to)] += from != to ? 1 : 0;
  }
  int seen = 0;
  for (const auto& [edge, count] : edges) {
    const Vector3 from = Vector3(edge.first[0], edge.first[1], edge.first[2]) + list.anchor;
    const Vector3 to = Vector3(edge.second[0], edge.second[1], edge.second[2]) + list.anchor;
    const auto clip = camera.ToClip((from + to) * 0.5);
    const bool onAxis = std::hypot(from[0], from[1]) + std::hypot(to[0], to[1]) < 4;
    if (std::hypot(clip[0], clip[1]) < 0.5 * clip[3] && !onAxis) {
      ++seen;
      ASSERT_EQ(count % 2, 0) << from[0] << ", " << from[1] << ", " << from[2];
    }
  }
  EXPECT_GT(seen, 10);
}

TEST(Globe, ClosesAtTheDateLineAndThePoles) {
  const Planet nodes(721, 361, {-180, -90}, {0.5, 0.5});
  const Planet cells(720, 360, {0.25, 89.75}, {0.5, -0.5});
  const Planet open(600, 301, {359.4, -90}, {-0.6, 0.6});
  const Planet coarse(18, 9, {10, -80}, {20, 20});
  for (const Planet* planet : {&nodes, &cells, &open, &coarse}) {
    for (const Point2 place : {Point2{-3, 20}, {176, -50}, {40, 88}, {200, -86}}) {
      for (const double altitude : {3e6, 1.2e7}) {
        const Projection camera = Above(place[0], place[1], altitude);
        ExpectClosed(planet->Draw(camera), camera);
      }
    }
  }
}

TEST(Globe, DrawsOnlyWhatFacesTheCamera) {
  const Planet planet(1440, 720, {-179.875, -89.875}, {0.25, 0.25});
  const DrawList list = planet.Draw(Above(90, 0, 1.2e7));
  for (const std::uint32_t index : list.indices) {
    ASSERT_GT(list.bent[index][1] + list.anchor[1], 1e6);
  }
  EXPECT_LT(list.indices.size() / 3, 20000U);
  EXPECT_LE(planet.Draw(Above(90, 10, 1e5)).batches.size(), 4U);
}

TEST(Globe, NodesKeepTheirMillimetres) {
  const Planet planet(40, 40, {151.2, -33.9}, {1e-5, 1e-5});
  const DrawList list = planet.Draw(Above(151.2002, -33.8998, 1e4));
  ASSERT_FALSE(list.indices.empty());
  for (const std::uint32_t index : list.indices) {
    const auto i = static_cast<Index>(list.vertices[index].node[0]);
    const auto j = static_cast<Index>(list.vertices[index].node[1]);
    const Vector3 wanted = OnGlobe({}, planet.grid.columns[i], planet.grid.rows[j],
                                   GlobeLift * planet.grid.heights.At(i, j));
    const auto& [x, y, z] = list.bent[index];
    EXPECT_LT((Vector3(x, y, z) + list.anchor - wanted).Length(), 0.002);
  }
}

} // namespace
} // namespace hillshade
