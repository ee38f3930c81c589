#include "Core/Base/ValueSample.h"
#include "Core/Drape/Interpolation.h"
#include "Core/Lod/DrapeTiles.h"
#include "Testing/Core/Support/Reference.h"

#include <random>

namespace hillshade {
namespace {

Grid GridOf(Axis columns, Axis rows) {
  Grid grid;
  grid.columns = std::move(columns);
  grid.rows = std::move(rows);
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
  const std::vector<double> fine = SmoothHeights(values, {columns, rows}, {x, y});
  for (Index j = 0; j < y.Size(); ++j) {
    for (Index i = 0; i < x.Size(); ++i) {
      const double height = fine[j * x.Size() + i];
      ASSERT_EQ(std::isnan(height), isHole(columns.Nearest(x[i]), rows.Nearest(y[j])));
      ASSERT_FALSE(std::abs(height - plane(x[i], y[j])) > 1e-9) << i << ' ' << j;
    }
  }
}

/// The level of the finest tiles.
int FinestLevel(const Axis& terrain, const Axis& pixels) {
  PixelFinder finder;
  finder.image = GridOf(pixels, pixels);
  const Surface surface = {GridOf(terrain, terrain), {}};
  const FineDrape drape = {&finder, finder.StepsToResolve(surface.grid), false};
  return -DrapeTiles(surface, {&surface.grid, {}, {}}, drape).GetSubdivision().bits;
}

TEST(DrapeTiles, GoAsDeepAsTheImageNeeds) {
  const Axis terrain = Axis::Even(4000, 0, 30);
  EXPECT_EQ(FinestLevel(terrain, Axis::Even(2000, 5000.1, 0.3)), -7);
  EXPECT_EQ(FinestLevel(terrain, terrain), 0);
  EXPECT_EQ(FinestLevel(terrain, Axis::Even(100, 7, 900)), 0);
  EXPECT_EQ(FinestLevel(Axis::Even(101, 0, 100), Axis::Even(100000, 0.05, 0.1)), -10);
}

TEST(ValueSample, DoesNotDependOnOverlappingPieces) {
  const auto quantiles = [](const std::vector<Range>& pieces) {
    ValueSample sample;
    for (const Range& piece : pieces) {
      sample.Add(
          GridOf(Axis::Even(piece.Size(), static_cast<double>(piece.begin), 1),
                 Axis::Even(400, 0, 1)),
          [&](Index i, Index j) { return static_cast<double>((piece.begin + i) * 400 + j); });
    }
    return sample.Quantiles(11, Communicator().gather);
  };
  const std::vector<double> whole = quantiles({{0, 1000}});
  EXPECT_EQ(whole, quantiles({{600, 1000}, {0, 91}, {50, 601}}));
  for (int rank = 0; rank < 11; ++rank) {
    EXPECT_NEAR(whole[rank], 40000 * rank, 3000);
  }
}

} // namespace
} // namespace hillshade
