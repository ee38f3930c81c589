#include "Core/Slopes/Angles.h"

#include "Testing/Core/Support/Reference.h"

namespace hillshade {
namespace {

TEST(Angles, EqualTheLibrarysAtEverySteepness) {
  constexpr Index count = 5003;
  std::mt19937 engine(7);
  std::uniform_real_distribution<> between(-1, 1);
  const Buffer<float> p(count);
  const Buffer<float> q(count);
  for (Index k = 0; k < count; ++k) {
    const double size = std::pow(10, 6 * between(engine));
    p[k] = static_cast<float>(size * between(engine));
    q[k] = static_cast<float>(size * between(engine));
  }
  reference::OnEveryInstructionSet([&] {
    std::vector<float> slope(count + 1, -1);
    std::vector<float> aspect(count + 1, -1);
    SlopeDegrees(p.Data(), q.Data(), count, slope.data());
    AspectDegrees(p.Data(), q.Data(), count, aspect.data());
    for (Index k = 0; k < count; ++k) {
      const double east = p[k];
      const double north = q[k];
      ASSERT_NEAR(slope[k], std::atan(std::hypot(east, north)) / RadiansPerDegree, 1e-4);
      ASSERT_NEAR(aspect[k], 180 + std::atan2(east, north) / RadiansPerDegree, 1e-4);
    }
    EXPECT_EQ(slope.back(), -1);
    EXPECT_EQ(aspect.back(), -1);
  });
}

TEST(Angles, CompassPointsFlatsAndHoles) {
  const std::vector<std::array<float, 3>> cases = {
      {0, -1, 0},      {-1, 0, 90},     {0, 1, 180},        {1, 0, 270},
      {1e-20F, -1, 0}, {0, 0, Missing}, {-0.F, 0, Missing}, {Missing, Missing, Missing}};
  reference::OnEveryInstructionSet([&] {
    for (const auto& [east, north, wanted] : cases) {
      const Buffer<float> p(1, east);
      const Buffer<float> q(1, north);
      float slope = -1;
      float aspect = -1;
      SlopeDegrees(p.Data(), q.Data(), 1, &slope);
      AspectDegrees(p.Data(), q.Data(), 1, &aspect);
      EXPECT_TRUE(std::isnan(wanted) ? std::isnan(aspect) : aspect == wanted) << aspect;
      EXPECT_EQ(std::isnan(slope), std::isnan(east));
      EXPECT_EQ(slope == 0, east == 0 && north == 0);
    }
  });
}

} // namespace
} // namespace hillshade
