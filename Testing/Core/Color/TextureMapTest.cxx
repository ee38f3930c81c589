#include "Core/Color/TextureMap.h"

#include "Testing/Core/Support/Reference.h"

namespace hillshade {
namespace {

double Scaled(double value, const Point2& range, int steps) {
  const double share = std::clamp((value - range[0]) / (range[1] - range[0]), 0.0, 1.0);
  return steps == 0 ? share : (std::min(std::floor(share * steps), steps - 1.0) + 0.5) / steps;
}

Point2 Wanted(const TextureMap& map, double height, const Point2& slopes) {
  const double slope = std::atan(std::hypot(slopes[0], slopes[1])) / RadiansPerDegree;
  switch (map.mode) {
  case TextureMode::Height:
    return {Scaled(height, map.heights, map.steps), 0};
  case TextureMode::Slope:
    return {Scaled(slope, map.slopes, map.steps), 0};
  case TextureMode::HeightSlope:
    return {Scaled(height, map.heights, map.steps), Scaled(slope, map.slopes, 0)};
  default:
    return {Scaled(slope, map.slopes, map.steps), 0.5 + std::atan2(slopes[0], slopes[1]) / 2 / Pi};
  }
}

template <class T>
void ExpectTheFormulas(ValueType type) {
  constexpr Index columns = ChunkSize + 7;
  constexpr Index rows = 4;
  std::mt19937 engine(11);
  const reference::Ground<T> ground(columns, rows, type, [&](double x, double y) {
    return engine() % 50 == 0 ? Missing : reference::Hills(x, y);
  });
  const Surface& surface = ground.surface;
  reference::OnEveryInstructionSet([&] {
    for (int trial = 0; trial < 8; ++trial) {
      const TextureMap map = {static_cast<TextureMode>(trial % 4), {-8, 5}, {50, 5}, trial / 4 * 7};
      std::vector<float> pairs(2 * columns * rows, -1);
      ForEachSlopeRun(surface, {2, {}}, [&](const SlopeRun& run) {
        map.Apply(run, surface.grid.heights, columns, pairs.data());
      });
      for (Index node = 0; node < columns * rows; ++node) {
        const Point2 wanted = Wanted(map, ground.values[node],
                                     reference::Slopes(surface, node % columns, node / columns));
        for (const int axis : {0, 1}) {
          if (std::isnan(ground.values[node])) {
            ASSERT_TRUE(std::isnan(pairs[2 * node + axis]));
          } else {
            ASSERT_NEAR(pairs[2 * node + axis], wanted[axis], 2e-5) << trial << " at " << node;
          }
        }
      }
    }
  });
}

TEST(TextureMap, FollowsTheFormulas) {
  ExpectTheFormulas<float>(ValueType::Float);
  ExpectTheFormulas<double>(ValueType::Double);
}

TEST(TextureMap, AHeightOnAnEdgeIsInTheBandAbove) {
  const reference::Ground<std::int16_t> ground(49, 1, ValueType::Int16,
                                               [](double x, double) { return 100 * x; });
  reference::OnEveryInstructionSet([&] {
    std::array<float, 98> pairs{};
    TextureMap{TextureMode::Height, {0, 4900}, {0, 90}, 49}.Apply(
        {0, 49, nullptr, nullptr}, ground.surface.grid.heights, 49, pairs.data());
    for (std::size_t band = 0; band < 49; ++band) {
      ASSERT_NEAR(pairs[2 * band] * 49, static_cast<double>(band) + 0.5, 1e-4);
    }
  });
}

} // namespace
} // namespace hillshade
