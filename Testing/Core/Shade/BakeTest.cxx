#include "Core/Base/Ranges.h"
#include "Testing/Core/Support/Reference.h"

#include <cstdlib>
#include <memory>
#include <numeric>

namespace hillshade {
namespace {

using reference::Dice;
using reference::Hills;
using reference::OnEveryInstructionSet;
using Floats = reference::Ground<float>;

LightSettings RandomLight(Dice& dice) {
  LightSettings light;
  light.style = static_cast<Style>(dice.Below(10));
  light.sunAzimuth = dice.Between(0, 360);
  light.sunElevation = dice.Between(0, 90);
  light.ambient = dice.Between(0, 1);
  light.gain = dice.Between(0, 10);
  light.specular = dice.Below(2) * dice.Between(0, 1);
  light.specularPower = dice.Between(1, 50);
  light.verticalExaggeration = dice.Between(0.2, 3);
  return light;
}

void Distort(Surface& surface, Dice& dice) {
  for (Axis* axis : {&surface.grid.columns, &surface.grid.rows}) {
    std::vector<double> positions = {0};
    const double sign = dice.Below(2) == 0 ? 1 : -1;
    while (static_cast<Index>(positions.size()) < axis->Size()) {
      positions.push_back(positions.back() + sign * dice.Between(2, 9));
    }
    *axis = Axis(positions);
  }
  const double turn = dice.Between(0, 2 * Pi);
  surface.grid.alongRow = {std::cos(turn), std::sin(turn)};
  surface.grid.alongColumn = {-std::sin(turn + 0.2), std::cos(turn + 0.2)};
  surface.gradient = static_cast<Gradient>(dice.Below(2));
}

void ExpectLikeReference(const Surface& surface, const LightSettings& light, const Window& window) {
  const ColorMap map = reference::CoastMap(-100, 127);
  const auto picture =
      reference::Bake(surface, {Field(), std::make_shared<ColorTable>(map)}, light, window);
  std::size_t pixel = 0;
  for (Index row = 0; row < window.rows.Size(); ++row) {
    for (Index column = 0; column < window.columns.Size(); ++column, ++pixel) {
      const Index i = window.columns[column];
      const Index j = window.rows[row];
      const auto [p, q] = reference::Slopes(surface, i, j);
      if (std::isnan(p)) {
        ASSERT_EQ(picture.pixels[pixel], 0U) << i << ", " << j;
        ASSERT_TRUE(std::isnan(picture.shade[pixel]));
        continue;
      }
      const double shade = reference::Shade(light, p, q);
      ASSERT_NEAR(picture.shade[pixel], shade, 1e-3) << i << ", " << j;
      const auto rgb = reference::Blend(light, map.color(surface.grid.heights.At(i, j)), shade);
      for (int channel = 0; channel < 3; ++channel) {
        ASSERT_NEAR(ChannelOf(picture.pixels[pixel], channel), rgb[channel], 2) << i << ", " << j;
      }
      ASSERT_EQ(ChannelOf(picture.pixels[pixel], 3), 255);
    }
  }
}

TEST(Bake, EveryTypeAndInstructionSetMatchesTheReference) {
  OnEveryInstructionSet([] {
    Dice dice;
    for (int trial = 0; trial < 300; ++trial) {
      const auto type = static_cast<ValueType>(trial % 10);
      VisitType(type, [&](auto zero) {
        using T = decltype(zero);
        const int holes = dice.Below(3) * 20;
        const bool marked = std::is_integral_v<T> || dice.Below(2) == 0;
        reference::Ground<T> ground(
            1 + dice.Below(70), 1 + dice.Below(9), type, [&](double x, double y) {
              const double hole = marked ? 125 : dice.Below(2) == 0 ? Missing : -Infinity;
              return dice.Below(100) < holes ? hole
                                             : (std::is_signed_v<T> ? 0 : 60) + 4 * Hills(x, y);
            });
        ground.surface.grid.heights.noData.assign(marked ? 1 : 0, 125);
        Distort(ground.surface, dice);
        SCOPED_TRACE(trial);
        ExpectLikeReference(ground.surface, RandomLight(dice), ground.Whole());
      });
    }
  });
}

TEST(Bake, AnyWindowAtAnyStrideUsesFullResolutionNeighbours) {
  OnEveryInstructionSet([] {
    Dice dice;
    Floats ground(2500, 12, ValueType::Float,
                  [&](double x, double y) { return dice.Below(50) == 0 ? Missing : Hills(x, y); });
    std::vector<Index> columns;
    for (Index node = 2499; node >= 0; node -= 1 + dice.Below(2)) {
      columns.push_back(node);
    }
    ExpectLikeReference(ground.surface, {}, {Span(columns), Span({11, 7, 6, 0, 0})});
    ground.surface.gradient = Gradient::Horn;
    ExpectLikeReference(ground.surface, {}, {{333, 1500}, {2, 7}});
  });
}

TEST(Bake, LatitudeMayChangeAlongEitherAxis) {
  for (const double turn : {0.0, Pi / 2, 0.5}) {
    Floats ground(40, 30, ValueType::Float, [](double x, double y) { return 1e4 * Hills(x, y); });
    Grid& grid = ground.surface.grid;
    grid.origin = {10, 30};
    grid.alongRow = {std::cos(turn), std::sin(turn)};
    grid.alongColumn = {-grid.alongRow[1], turn == Pi / 2 ? 0 : grid.alongRow[0]};
    ground.surface.ground = Ground(Coordinates::Geographic, {}, {});
    ExpectLikeReference(ground.surface, {}, ground.Whole());
  }
}

TEST(Bake, APlaneHasOneShadeBesideHolesAndBorders) {
  for (const Gradient gradient : {Gradient::Central, Gradient::Horn}) {
    Floats ground(33, 9, ValueType::Float, [](double x, double y) {
      return y >= 3 && y <= 5 && (x == 3 || x == 17 || x == 30) && y != 4 ? Missing : -x;
    });
    ground.surface.gradient = gradient;
    int present = 0;
    for (const float shade : reference::Bake(ground.surface, {}, {}, ground.Whole()).shade) {
      present += std::abs(shade - 0.1464) < 1e-3 ? 1 : 0;
    }
    EXPECT_EQ(present, 33 * 9 - 6);
  }
}

TEST(Bake, WideTypesKeepSmallDifferences) {
  const reference::Ground<double> ground(20, 3, ValueType::Double,
                                         [](double x, double) { return 1e12 - x; });
  for (const float shade : reference::Bake(ground.surface, {}, {}, ground.Whole()).shade) {
    EXPECT_NEAR(shade, 0.1464, 1e-3);
  }
}

TEST(Bake, PickedColumnsGetTheBytesOfAdjacentOnes) {
  OnEveryInstructionSet([] {
    Dice dice;
    for (int trial = 0; trial < 40; ++trial) {
      constexpr Index columns = ChunkSize + 37;
      Floats ground(columns, 5, ValueType::Float, [&](double x, double y) -> double {
        const bool odd = dice.Below(300) == 0;
        return odd ? (trial % 2 == 0 ? Missing : 1e30) : std::max(0.0, Hills(x, y));
      });
      std::vector<Index> backward(columns);
      std::iota(backward.rbegin(), backward.rend(), 0);
      const Paint paint = {Field(), std::make_shared<ColorTable>(reference::CoastMap(-100, 127))};
      const LightSettings light = RandomLight(dice);
      const auto plain = reference::Bake(ground.surface, paint, light, {{0, columns}, {2, 1}});
      auto picked = reference::Bake(ground.surface, paint, light, {Span(backward), {2, 1}});
      std::reverse(picked.pixels.begin(), picked.pixels.end());
      ASSERT_EQ(plain.pixels, picked.pixels) << trial;
    }
  });
}

TEST(Bake, AbsurdHeightsStillGiveShades) {
  OnEveryInstructionSet([] {
    const Floats ground(20, 5, ValueType::Float, [](double x, double y) {
      return y == 2 && x > 8 ? (x == 10 ? 3.4e38 : -3.4e38) : 0;
    });
    for (const float shade : reference::Bake(ground.surface, {}, {}, ground.Whole()).shade) {
      EXPECT_TRUE(shade >= 0 && shade <= 1.001) << shade;
    }
  });
}

TEST(Bake, ThreadsChangeNothing) {
  const Floats ground(700, 900, ValueType::Float, Hills);
  EXPECT_EQ(reference::Bake(ground.surface, {}, {}, ground.Whole(), 1).pixels,
            reference::Bake(ground.surface, {}, {}, ground.Whole(), 3).pixels);
}

TEST(Bake, ReachesNodesPastFourBillion) {
  constexpr Index side = 70000;
  // Pages that are never touched take no memory.
  const std::unique_ptr<void, void (*)(void*)> memory(std::malloc(side * side), std::free);
  if (!memory) {
    GTEST_SKIP() << "This system does not promise 5 GB.";
  }
  for (Index j = side - 3; j < side; ++j) {
    std::uint8_t* row = static_cast<std::uint8_t*>(memory.get()) + j * side;
    std::fill_n(row, side, 0);
    row[side - 3] = 2;
  }
  Surface surface;
  surface.grid.columns = surface.grid.rows = Axis::Even(side, 0, 1);
  surface.grid.heights.data = memory.get();
  surface.grid.heights.type = ValueType::UInt8;
  surface.grid.heights.layout.rowStride = side;
  EXPECT_NEAR(reference::Bake(surface, {}, {}, {{side - 2, 1}, {side - 2, 1}}).shade[0], 0.1464,
              1e-3);
}

TEST(Bake, StopsWhenProgressSaysSo) {
  const Floats ground(1000, 1000, ValueType::Float, Hills);
  std::vector<Rgba> pixels(ground.values.size());
  const Execution stopAtOnce = {1, [](double) { return false; }};
  EXPECT_FALSE(
      BakeGrid(ground.surface, {}, Light({}, {}), ground.Whole(), {pixels.data()}, stopAtOnce));
  EXPECT_NE(pixels.front(), 0U);
  EXPECT_EQ(pixels.back(), 0U);
}

TEST(Blend, HsvGivesTheKnownAnswers) {
  const auto blend = [](Rgba color, double shade) {
    // With the sun overhead and a gain of 1, a normal's east part is the tangent of the shade.
    LightSettings settings;
    settings.style = Style::Grdimage;
    settings.sunAzimuth = settings.sunElevation = 90;
    settings.gain = 1;
    const Buffer<float> east(1, static_cast<float>(std::tan(shade * Pi / 2)));
    const Buffer<float> zero(1, 0);
    Rgba pixel = 0;
    BestKernels().shade(Light(settings, {1, 1}), {east.Data(), zero.Data(), zero.Data()},
                        Buffer<Rgba>(1, color).Data(), 1, &pixel, nullptr);
    return pixel;
  };
  const auto expectNear = [](Rgba pixel, Rgba wanted) {
    for (int channel = 0; channel < 4; ++channel) {
      EXPECT_NEAR(ChannelOf(pixel, channel), ChannelOf(wanted, channel), 1);
    }
  };
  OnEveryInstructionSet([&] {
    expectNear(blend(PackRgba(200, 100, 50), 0.5), PackRgba(228, 163, 131));
    expectNear(blend(PackRgba(200, 100, 50), -0.5), PackRgba(138, 58, 17));
    expectNear(blend(PackRgba(128, 128, 128), -0.5), PackRgba(102, 102, 102));
  });
}

TEST(Ranges, LeaveOutWhatIsMissing) {
  OnEveryInstructionSet([] {
    Floats ground(1001, 3, ValueType::Float, [](double x, double y) { return x - y; });
    ground.values[5] = Missing;
    ground.values[6] = static_cast<float>(Infinity);
    ground.values[7] = -9999;
    Field& field = ground.surface.grid.heights;
    EXPECT_EQ(FullRange(field, 3003).high, Infinity);
    field.noData = {-9999};
    EXPECT_EQ(FiniteRange(field, 1001, 3).low, -2);
    EXPECT_EQ(FiniteRange(field, 1001, 3).high, 1000);
  });
}

} // namespace
} // namespace hillshade
