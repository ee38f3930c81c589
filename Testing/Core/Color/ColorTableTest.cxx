#include "Testing/Core/Support/Reference.h"

namespace hillshade {
namespace {

template <class Real>
void ExpectFollows(const ColorMap& map, const std::vector<Real>& values, int tolerance) {
  const Paint paint = {Field(), std::make_shared<ColorTable>(map)};
  reference::OnEveryInstructionSet([&] {
    Painter painter(paint);
    for (const Real value : values) {
      const Rgba color = *painter.Map(Buffer<Real>(1, value).Data(), 1);
      for (int channel = 0; channel < 4; ++channel) {
        ASSERT_NEAR(ChannelOf(color, channel), ChannelOf(map.color(value), channel), tolerance)
            << value;
      }
    }
  });
}

TEST(ColorTable, DoesNotMoveACoast) {
  const ColorMap map = reference::CoastMap(-9000, 6000);
  ExpectFollows<float>(map, {-0.01F, 0.01F, 0, -1e-30F, 1e-30F, -1e30F, 6000}, 1);
  ExpectFollows<double>(map, {-1e-300, 0, 1e-300}, 1);
}

TEST(ColorTable, FindsStepsThatAreNotAtKnots) {
  const ColorMap bands = {[](double value) {
                            return value < 0    ? PackRgba(255, 0, 255)
                                   : value > 10 ? PackRgba(0, 255, 255)
                                                : PackFractions(std::floor(value * 0.7) / 7, 0, 0);
                          },
                          {0, 10}};
  std::vector<double> values = {-1e-12, 0, 10, 10 + 1e-12};
  for (int band = 1; band < 7; ++band) {
    values.insert(values.end(), {band / 0.7 - 1e-12, band / 0.7 + 1e-12});
  }
  ExpectFollows(bands, values, 0);
}

TEST(ColorTable, KeepsALogarithmicScale) {
  const ColorMap map = {[](double value) {
                          return PackFractions(value > 0 ? std::log10(value) / 12 + 0.5 : 0, 0, 0);
                        },
                        {1e-6, 1e6},
                        true};
  std::vector<float> values = {0, -5};
  for (int tenth = -80; tenth < 80; ++tenth) {
    values.push_back(static_cast<float>(std::pow(10, tenth / 10.0)));
  }
  ExpectFollows(map, values, 1);
}

TEST(ColorTable, ResolvesANarrowRangeFarFromZero) {
  const ColorMap map = {[](double value) { return PackFractions(value - 1e6 - 0.01, 0, 0); },
                        {1e6 + 0.01, 1e6 + 1.01}};
  ExpectFollows<float>(map, {1e6F, 1e6F + 0.25F, 1e6F + 0.5625F, 1e6F + 1}, 1);
  ExpectFollows<double>(map, {1e6 + 0.1, 1e6 + 0.11, 1e6 + 0.12}, 1);
}

TEST(ColorTable, MissingValuesAreTransparent) {
  const Paint paint = {Field(), std::make_shared<ColorTable>(reference::CoastMap(-1, 1))};
  EXPECT_EQ(*Painter(paint).Map(Buffer<float>(1, Missing).Data(), 1), 0U);
}

} // namespace
} // namespace hillshade
