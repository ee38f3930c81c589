#include "Core/Base/Extremes.h"

#include <gtest/gtest.h>

#include <random>

namespace hillshade {
namespace {

std::vector<float> Uniform(Index count, float low, float high, unsigned seed = 0) {
  std::mt19937 random(seed);
  std::vector<float> values(count);
  std::generate(values.begin(), values.end(),
                [&] { return std::uniform_real_distribution(low, high)(random); });
  return values;
}

Extremes ExtremesOf(const float* values, Index count) {
  Field field;
  field.data = values;
  return {field, count, 1, {2, {}}};
}

Extremes ExtremesOf(const std::vector<float>& values) {
  return ExtremesOf(values.data(), static_cast<Index>(values.size()));
}

TEST(Extremes, AMarkerFarFromTheRestIsAVoidHoweverCommon) {
  for (const float marker : {-9999.F, -32768.F, -3.4e38F, 1e20F, 9.96921e36F, 65535.F}) {
    for (const Index count : {1, 9, 4000}) {
      auto values = Uniform(5000, 1000, 4000);
      std::fill_n(values.begin() + 17, count, marker);
      const Extremes found = ExtremesOf(values);
      EXPECT_EQ(found.Voids(), std::vector<double>{marker});
      EXPECT_GE(found.Range().low, 1000);
      EXPECT_LE(found.Range().high, 4000);
    }
  }
}

TEST(Extremes, AMarkerAmongOtherValuesIsData) {
  auto trench = Uniform(5000, -9900, -4000);
  trench[5] = -9999;
  EXPECT_TRUE(ExtremesOf(trench).Voids().empty());
  EXPECT_EQ(ExtremesOf(trench).UsualRange().low, -9999);

  const auto huge = Uniform(5000, 1e25F, 1e30F);
  EXPECT_TRUE(ExtremesOf(huge).Voids().empty());
  EXPECT_EQ(ExtremesOf(huge).UsualRange().high, *std::max_element(huge.begin(), huge.end()));
}

TEST(Extremes, AFewWildNodesLeaveTheUsualRangeAndOnlyAbsurdOnesAreVoids) {
  auto values = Uniform(5000, 0, 10);
  values[1] = 300;
  values[2] = -1e12F;
  values[3] = values[4] = -9999;
  values[4000] = std::numeric_limits<float>::infinity();
  const Extremes found = ExtremesOf(values);
  EXPECT_EQ(found.Voids(), (std::vector<double>{-1e12F, -9999}));
  EXPECT_EQ(found.Range().high, 300);
  EXPECT_NEAR(found.UsualRange().Length(), 10, 0.1);
  EXPECT_EQ(found.WholeRange().low, -1e12F);

  std::fill_n(values.begin() + 100, 9, 300); // a building
  EXPECT_EQ(ExtremesOf(values).UsualRange().high, 300);
}

TEST(Extremes, ASpikeOnLevelGroundIsAllThereIsToSee) {
  std::vector<float> values(5000);
  values[99] = 1e7;
  EXPECT_TRUE(ExtremesOf(values).Voids().empty());
  EXPECT_EQ(ExtremesOf(values).UsualRange().high, 1e7);
}

TEST(Extremes, AnyCutGivesTheSameAnswer) {
  for (unsigned seed = 0; seed < 50; ++seed) {
    std::mt19937 random(seed);
    auto values = Uniform(50'000, seed % 2 == 0 ? -11000 : 0, 3000, seed);
    for (const float odd : {-9999.F, Missing, 1e9F, 40000.F, -32768.F}) {
      std::fill_n(values.begin() + static_cast<Index>(random() % 49'000), random() % 12, odd);
    }
    Extremes joined;
    for (Index first = 0, count = 0; first < 50'000; first += count) {
      count = std::min<Index>(50'000 - first, 1 + static_cast<Index>(random() % 9000));
      joined.Include(ExtremesOf(values.data() + first, count));
    }
    const Extremes whole = ExtremesOf(values);
    EXPECT_EQ(joined.Voids(), whole.Voids()) << seed;
    EXPECT_EQ(joined.UsualRange().low, whole.UsualRange().low) << seed;
    EXPECT_EQ(joined.UsualRange().high, whole.UsualRange().high) << seed;

    Interval plain;
    std::for_each(values.begin(), values.end(), [&](double value) { plain.Include(value); });
    EXPECT_EQ(whole.WholeRange().low, plain.low);
    EXPECT_EQ(whole.WholeRange().high, plain.high);
  }
}

} // namespace
} // namespace hillshade
