#include "Core/Lod/Tiles.h"
#include "Testing/Core/Support/Reference.h"

namespace hillshade {
namespace {

using Floats = reference::Ground<float>;

Appearance GreyAppearance(double sunElevation = 45, double sunAzimuth = 315) {
  LightSettings settings;
  settings.sunAzimuth = sunAzimuth;
  settings.sunElevation = sunElevation;
  return {{}, Light(settings, {1, 1})};
}

PieceInWhole AllOf(const Grid& grid) {
  return {&grid, {}, {{0, grid.columns.Size()}, {0, grid.rows.Size()}}};
}

Tile Baked(Tiles& tiles, const QuadKey& key) {
  Tile tile = {key};
  tiles.Bake({&tile}, {});
  return tile;
}

std::vector<Rgba> Texels(Tiles& tiles, const QuadKey& key) {
  const Tile tile = Baked(tiles, key);
  return {tile.pixels.Data(), tile.pixels.Data() + tile.layout.size[0] * tile.layout.size[1]};
}

double MeanRed(const std::vector<Rgba>& pixels) {
  double sum = 0;
  for (const Rgba pixel : pixels) {
    sum += ChannelOf(pixel, 0);
  }
  return sum / static_cast<double>(pixels.size());
}

TEST(Tiles, ACoarseTexelIsTheMeanOfTheNodesUnderIt) {
  reference::OnEveryInstructionSet([] {
    const Floats ground(203, 77, ValueType::Float, [](double x, double y) {
      return x >= 32 && x < 56 && y < 24 ? Missing : 0.4 * reference::Hills(x, y);
    });
    const auto nodes = reference::Bake(ground.surface, {}, {}, ground.Whole()).pixels;
    Tiles tiles(ground.surface, AllOf(ground.surface.grid));
    tiles.SetLook(GreyAppearance());
    for (int level = 0; level <= 3; ++level) {
      const auto texels = Texels(tiles, {level, 0, 0});
      const Index width = Baked(tiles, {level, 0, 0}).layout.size[0];
      const Index size = Index{1} << level;
      for (Index y = 0; y < 77 / size; ++y) {
        for (Index x = 0; x < 203 / size; ++x) {
          std::vector<Rgba> under;
          for (Index k = 0; k < size * size; ++k) {
            under.push_back(nodes[(y * size + k / size) * 203 + x * size + k % size]);
          }
          ASSERT_NEAR(ChannelOf(texels[y * width + x], 0), MeanRed(under), 1.5) << level;
          ASSERT_EQ(ChannelOf(texels[y * width + x], 3), ChannelOf(under[0], 3));
        }
      }
    }
  });
}

TEST(Tiles, RoughGroundKeepsItsBrightnessUnderALowSun) {
  const Floats ground(256, 256, ValueType::Float, reference::Hills);
  Tiles tiles(ground.surface, AllOf(ground.surface.grid));
  // The pyramid knows how rough the ground is but not which way its ridges run, so under a low sun
  // it is right on average over the azimuths.
  const auto brightness = [&](double sunElevation, int level) {
    double sum = 0;
    for (const double azimuth : {0, 45, 90, 135, 180, 225, 270, 315}) {
      tiles.SetLook(GreyAppearance(sunElevation, azimuth));
      sum += MeanRed(Texels(tiles, {level, 0, 0})) / 8;
    }
    return sum;
  };
  for (const double sunElevation : {5, 15, 45}) {
    for (int level = 1; level <= 5; ++level) {
      EXPECT_NEAR(brightness(sunElevation, level), brightness(sunElevation, 0), 2)
          << sunElevation << " degrees, level " << level;
    }
  }
}

TEST(Tiles, NeighboursAgreeOnTheirRims) {
  const Floats ground(2300, 40, ValueType::Float, reference::Hills);
  Tiles tiles(ground.surface, AllOf(ground.surface.grid));
  tiles.SetLook(GreyAppearance());
  for (int level = 0; level <= 3; ++level) {
    const auto west = Texels(tiles, {level, 0, 0});
    const auto east = Texels(tiles, {level, 1, 0});
    const auto [width, height] = Baked(tiles, {level, 1, 0}).layout.size;
    for (Index row = 0; row < height; ++row) {
      EXPECT_EQ(west[row * 257 + 255], east[row * width]);
      EXPECT_EQ(west[row * 257 + 256], east[row * width + 1]);
    }
  }
}

} // namespace
} // namespace hillshade
