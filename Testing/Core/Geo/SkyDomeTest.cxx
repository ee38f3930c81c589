#include "Core/Geo/SkyDome.h"

#include <gtest/gtest.h>

#include <random>

namespace hillshade {
namespace {

/// A camera that faces `heading`, tilted by `tilt` from straight down.
SkyDome SeenFrom(double heading, double tilt) {
  const double h = heading * RadiansPerDegree;
  const double t = tilt * RadiansPerDegree;
  return {{std::cos(h), -std::sin(h), 0},
          {std::sin(h) * std::cos(t), std::cos(h) * std::cos(t), std::sin(t)}};
}

double Turn(double from, double to) {
  return std::remainder(to - from, 360);
}

TEST(SkyDome, UpperLeftIs45DegreesLeftOfTheHeadingAtAnyTilt) {
  for (const double heading : {0, 30, 180, 301}) {
    for (const double tilt : {0, 40, 89, 90}) {
      EXPECT_NEAR(Turn(heading, SeenFrom(heading, tilt).UpperLeftAzimuth()), -45, 1e-9);
    }
  }
}

TEST(SkyDome, UpperLeftIsDrawnThereFromBelowToo) {
  for (const double tilt : {20, 120, 180}) {
    const SkyDome dome = SeenFrom(70, tilt);
    const Point3 drawn = dome.Project({dome.UpperLeftAzimuth(), 0});
    EXPECT_LT(drawn[0], -0.5);
    EXPECT_GT(drawn[1], 0.2);
  }
}

TEST(SkyDome, PickingWhereTheSunIsDrawnLeavesItThere) {
  std::mt19937 random(8);
  const auto upTo = [&](double most) { return std::uniform_real_distribution<>(0, most)(random); };
  for (int trial = 0; trial < 500; ++trial) {
    const SkyDome dome = SeenFrom(upTo(360), upTo(180));
    const SkyPoint sun = {upTo(360), upTo(89)};
    const Point3 drawn = dome.Project(sun);
    const SkyPoint picked = dome.Pick({drawn[0], drawn[1]}, sun);
    EXPECT_NEAR(Turn(sun.azimuth, picked.azimuth), 0, 1e-4);
    EXPECT_NEAR(picked.elevation, sun.elevation, 1e-4);
  }
}

TEST(SkyDome, PickingOutsideGivesTheHorizon) {
  const SkyPoint east = SkyDome().Pick({3, 0}, {});
  EXPECT_NEAR(east.azimuth, 90, 1e-9);
  EXPECT_EQ(east.elevation, 0);
  const SkyPoint south = SeenFrom(0, 50).Pick({0, -2}, {180, 10});
  EXPECT_NEAR(south.azimuth, 180, 1e-9);
  EXPECT_EQ(south.elevation, 0);
}

} // namespace
} // namespace hillshade
