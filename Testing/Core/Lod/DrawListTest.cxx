#include "Core/Lod/DrawList.h"
#include "Testing/Core/Support/Reference.h"

#include <set>

namespace hillshade {
namespace {

using Floats = reference::Ground<float>;

/// Draws the part `drawn` of the grid, by default all of it.
Patches PatchesOf(const Grid& grid, bool relief, std::optional<Box> drawn = {},
                  const Subdivision& subdivision = {}) {
  const Box all = {{0, grid.columns.Size()}, {0, grid.rows.Size()}};
  return {grid,
          {&grid, {}, drawn.value_or(all)},
          relief ? std::optional(HeightBounds(grid, grid, {}, {})) : std::nullopt,
          subdivision};
}

/// Inside the grid, every edge is walked once each way.
void ExpectNoCracks(const std::vector<DrawList>& lists) {
  using Vertex = std::array<float, 3>;
  std::map<std::pair<Vertex, Vertex>, int> edges;
  double area = 0;
  for (const DrawList& list : lists) {
    for (std::size_t index = 0; index < list.indices.size(); ++index) {
      const Vertex from = list.vertices[list.indices[index]].position;
      const Vertex to = list.vertices[list.indices[index / 3 * 3 + (index + 1) % 3]].position;
      edges[std::minmax(from, to)] += from < to ? 1 : to < from ? -1 : 0;
      area += (double{from[0]} * to[1] - double{to[0]} * from[1]) / 2;
    }
  }
  EXPECT_EQ(area, 1499.0 * 2110);
  for (const auto& [edge, balance] : edges) {
    const auto& [from, to] = edge;
    const bool onBorder = (from[0] == to[0] && (from[0] == 0 || from[0] == 1499)) ||
                          (from[1] == to[1] && (from[1] == 0 || from[1] == 2110));
    ASSERT_EQ(std::abs(balance), onBorder && from != to ? 1 : 0) << from[0] << ", " << from[1];
  }
}

/// From above, with `span` cells across a square view of 1000 pixels.
Projection FromAbove(double span) {
  return {{2 / span, 0, 0, -1, 0, 2 / span, 0, -1, 0, 0, 0, 0, 0, 0, 0, 1}, {1000, 1000}};
}

TEST(DrawList, TrianglesCoverTheGridWithoutCracks) {
  const Floats ground(1500, 2111, ValueType::Float,
                      [](double x, double y) { return x > 700 ? 0 : 3 * reference::Hills(x, y); });
  // In perspective, from beyond the southern edge, with all of the grid in view.
  const Projection camera = {{0.4, 0, 0, -300, 0, 0.5, 1, -250, 0, 0, 0, 0, 0, 1, 0, 320},
                             {1600, 1200}};
  for (const bool relief : {false, true}) {
    Patches patches = PatchesOf(ground.surface.grid, relief);
    const DrawList list = PlanDrawList(patches, camera, 1);
    std::set<int> levels;
    for (const DrawList::Batch& batch : list.batches) {
      levels.insert(batch.tile.level);
    }
    EXPECT_GE(levels.size(), 3U);
    ExpectNoCracks({list});
  }

  // Pieces meet even if each is drawn at a level of its own.
  std::vector<DrawList> lists;
  for (const Range columns : {Range{0, 334}, Range{333, 1500}}) {
    for (const Range rows : {Range{0, 1025}, Range{1024, 2111}}) {
      Patches patches = PatchesOf(ground.surface.grid, true, Box{columns, rows});
      lists.push_back(PlanDrawList(patches, camera, 1 + 2.0 * static_cast<double>(lists.size())));
    }
  }
  ExpectNoCracks(lists);
}

TEST(DrawList, WorkFollowsTheScreenAndNotTheDrape) {
  const Floats ground(300, 300, ValueType::Float, reference::Hills);
  for (const bool relief : {false, true}) {
    Patches patches = PatchesOf(ground.surface.grid, relief, {}, {12, 1});
    for (const int level : {-2, -8, -12}) {
      const DrawList list = PlanDrawList(patches, FromAbove(std::ldexp(1000, level)), 1);
      ASSERT_EQ(list.batches.size(), 16U);
      EXPECT_EQ(list.batches[0].tile.level, level);
    }
  }
}

TEST(DrawList, WorkFollowsTheScreenAndNotTheGrid) {
  Grid grid;
  for (const Index side : {1000, 16000, 1024000}) {
    grid.columns = grid.rows = Axis::Even(side, 0, 1);
    Patches patches = PatchesOf(grid, false);
    EXPECT_EQ(PlanDrawList(patches, FromAbove(static_cast<double>(side)), 1).batches.size(), 16U);
    EXPECT_EQ(PlanDrawList(patches, FromAbove(static_cast<double>(side)), 2).batches.size(), 4U);
    const DrawList zoomed = PlanDrawList(patches, FromAbove(100), 1);
    ASSERT_EQ(zoomed.batches.size(), 1U);
    EXPECT_EQ(zoomed.batches[0].tile.level, 0);
  }
}

} // namespace
} // namespace hillshade
