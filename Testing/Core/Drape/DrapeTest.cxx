#include "Core/Base/ValueSample.h"
#include "Core/Drape/Refinement.h"
#include "Core/Drape/SmoothHeights.h"
#include "Testing/Core/Support/Reference.h"

#include <random>

namespace hillshade {
namespace {

Grid GridOf(Axis columns, Axis rows, const std::vector<double>& values = {}) {
  Grid grid;
  grid.columns = std::move(columns);
  grid.rows = std::move(rows);
  grid.heights.data = values.data();
  grid.heights.type = ValueType::Double;
  grid.heights.layout.rowStride = grid.columns.Size();
  return grid;
}

TEST(Pixels, MatchPlainArithmetic) {
  std::mt19937 random(1);
  reference::OnEveryInstructionSet([&] {
    for (Index count = 0; count < 70; ++count) {
      std::vector<std::uint8_t> bytes(3 * count);
      std::generate(bytes.begin(), bytes.end(), std::ref(random));
      const Buffer<Rgba> pixels(count + 1, 7);
      ExpandRgb(bytes.data(), count, pixels.Data());
      ASSERT_EQ(pixels[count], 7U);
      std::vector<Rgba> before;
      for (Index k = 0; k < count; ++k) {
        ASSERT_EQ(pixels[k], PackRgba(bytes[3 * k], bytes[3 * k + 1], bytes[3 * k + 2]));
        before.push_back(pixels[k] = k % 3 == 0 ? pixels[k] : random());
      }
      const Rgba backdrop = PackRgba(10, 120, 250);
      LayOver(backdrop, count, pixels.Data());
      for (Index k = 0; k < count; ++k) {
        const double alpha = ChannelOf(before[k], 3) / 255.0;
        ASSERT_EQ(ChannelOf(pixels[k], 3), 255);
        for (int c = 0; c < 3; ++c) {
          ASSERT_NEAR(ChannelOf(pixels[k], c),
                      alpha * ChannelOf(before[k], c) + (1 - alpha) * ChannelOf(backdrop, c), 0.51);
        }
      }
    }
  });
}

TEST(SmoothHeights, KeepsAPlaneAroundHolesOnUnevenAxes) {
  const Axis columns({0, 1, 3, 3.5, 6, 7, 9, 12, 13, 15});
  const Axis rows({9, 8, 6.5, 4, 3, 1, 0, -2, -3});
  const auto plane = [](double x, double y) { return 2 * x - 3 * y; };
  const auto isHole = [](Index i, Index j) { return (i == 4 || i == 5) && j == 4; };
  std::vector<double> values;
  for (Index j = 0; j < rows.Size(); ++j) {
    for (Index i = 0; i < columns.Size(); ++i) {
      values.push_back(isHole(i, j) ? Missing : plane(columns[i], rows[j]));
    }
  }
  const Axis x = Axis::Even(47, 0, 0.32);
  const Axis y = Axis::Even(39, -3, 0.31);
  std::vector<double> fine(x.Size() * y.Size());
  SmoothHeights(GridOf(columns, rows, values), x, y, fine.data(), {});
  for (Index j = 0; j < y.Size(); ++j) {
    for (Index i = 0; i < x.Size(); ++i) {
      const double height = fine[j * x.Size() + i];
      ASSERT_EQ(std::isnan(height), isHole(columns.Nearest(x[i]), rows.Nearest(y[j])));
      ASSERT_FALSE(std::abs(height - plane(x[i], y[j])) > 1e-9) << i << ' ' << j;
    }
  }
}

Refinement PlanFor(const Axis& terrain, const Axis& pixels, double budget) {
  PixelFinder finder;
  finder.image = GridOf(pixels, pixels);
  const NodeRange all = {0, terrain.Size() - 1};
  return PlanRefinement(GridOf(terrain, terrain), {all, all}, finder, false, budget, {});
}

TEST(Refinement, SpendsNodesOnlyWhereTheyAreNeeded) {
  const Axis terrain = Axis::Even(4000, 0, 30);
  const Refinement small = PlanFor(terrain, Axis::Even(2000, 5000.1, 0.3), 1e8);
  EXPECT_TRUE(small.isFiner);
  EXPECT_EQ(small.thinning, 1);
  EXPECT_LT(small.positions[0].size(), 6400U);
  EXPECT_FALSE(PlanFor(terrain, terrain, 1e8).isFiner);
  EXPECT_FALSE(PlanFor(terrain, Axis::Even(100, 7, 900), 1e8).isFiner);
}

TEST(Refinement, KeepsToItsBudget) {
  const Refinement plan = PlanFor(Axis::Even(101, 0, 100), Axis::Even(10000, 0.5, 1), 1e7);
  EXPECT_EQ(plan.thinning, 4);
  EXPECT_LE(plan.positions[0].size() * plan.positions[1].size(), 10000000U);
  EXPECT_EQ(plan.positions[0].front(), 0);
  EXPECT_EQ(plan.positions[0].back(), 10000);
}

TEST(ValueSample, DoesNotDependOnOverlappingPieces) {
  const auto quantiles = [](const std::vector<NodeRange>& pieces) {
    ValueSample sample;
    for (const NodeRange& piece : pieces) {
      sample.Add(
          GridOf(Axis::Even(piece.last - piece.first + 1, static_cast<double>(piece.first), 1),
                 Axis::Even(400, 0, 1)),
          [&](Index i, Index j) { return static_cast<double>((piece.first + i) * 400 + j); });
    }
    return sample.Quantiles(11, Communicator().gather);
  };
  const std::vector<double> whole = quantiles({{0, 999}});
  EXPECT_EQ(whole, quantiles({{600, 999}, {0, 90}, {50, 600}}));
  for (int rank = 0; rank < 11; ++rank) {
    EXPECT_NEAR(whole[rank], 40000 * rank, 3000);
  }
}

} // namespace
} // namespace hillshade
