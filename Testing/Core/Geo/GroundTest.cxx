#include "Core/Geo/MapProjection.h"
#include "Core/Grid/LayerImage.h"
#include "Testing/Core/Support/Reference.h"

namespace hillshade {
namespace {

Ground GroundOf(const std::string& projection, const std::string& heightUnit = "") {
  const Georeference declared = ParseGeoreference(projection, "", heightUnit);
  return {declared.coordinates, declared, {}};
}

TEST(Ground, DegreesHaveTheirPublishedLengths) {
  const Ground ground = GroundOf("+proj=longlat +datum=WGS84 +no_defs");
  EXPECT_NEAR(1 / ground.ScaleAt(0).east, 111319.5, 1);
  EXPECT_NEAR(1 / ground.ScaleAt(0).north, 110574.3, 1);
  EXPECT_NEAR(1 / ground.ScaleAt(60).east, 55800.0, 1);
  EXPECT_NEAR(1 / ground.ScaleAt(-60).north, 111412.3, 1);
  EXPECT_EQ(ground.ScaleAt(90).east, 0);
}

TEST(Ground, AnotherPlanetHasItsOwnDegrees) {
  EXPECT_NEAR(1 / GroundOf("+proj=longlat +R=3396190").ScaleAt(0).north, 59274.7, 1);
}

Ground Located(const std::string& crs, const MapExtent& map) {
  Ground ground = GroundOf(crs);
  ground.Locate(MapProjection::Of(crs), map, true);
  return ground;
}

TEST(Ground, AWorldInMercatorHasTheScaleOfItsFormula) {
  constexpr double radius = 6371000;
  const Ground ground = Located("+proj=merc +R=6371000", {{{-2e7, 2e7}, {-2e7, 2e7}}});
  EXPECT_FALSE(ground.VariesWithX());
  for (int step = -50; step <= 50; ++step) {
    const double y = step * 3.97e5;
    EXPECT_NEAR(ground.ScaleAt({1e6, y}).east / std::cosh(y / radius), 1, 1e-4);
    EXPECT_NEAR(ground.ScaleAt({1e6, y}).north / std::cosh(y / radius), 1, 1e-4);
  }
}

TEST(Ground, OneZoneOfUtmIsTakenAsItStands) {
  EXPECT_FALSE(Located("+proj=utm +zone=11", {{{1.6e5, 8.4e5}, {0, 6e6}}}).steps);
  EXPECT_TRUE(Located("+proj=utm +zone=11", {{{1.6e5, 1.5e6}, {0, 6e6}}}).steps);
}

TEST(Ground, ANamedEllipsoidOrAShiftedDatumKeepsItsMeasures) {
  const Georeference declared = ParseGeoreference(
      "+proj=utm +zone=11 +ellps=clrk66 +towgs84=-8,160,176 +units=us-ft +vunits=ft", "", "");
  EXPECT_EQ(declared.coordinates, Coordinates::Cartesian);
  EXPECT_DOUBLE_EQ(declared.ellipsoid.radius, 6378206.4);
  EXPECT_NEAR(declared.metersPerUnit, 1200.0 / 3937, 1e-12);
  EXPECT_DOUBLE_EQ(declared.metersPerHeight, 0.3048);
}

TEST(Ground, HeightsTakeTheUnitOfTheMapUnlessTheyDeclareOne) {
  EXPECT_DOUBLE_EQ(GroundOf("+proj=lcc +lat_1=40 +units=us-ft").ScaleAt(0).east, 1);
  EXPECT_NEAR(GroundOf("+proj=lcc +lat_1=40 +units=us-ft", "METERS").ScaleAt(0).east, 3.2808333,
              1e-6);
  EXPECT_DOUBLE_EQ(GroundOf("+proj=utm +zone=11 +units=m +vunits=ft").ScaleAt(0).east, 0.3048);
  EXPECT_DOUBLE_EQ(GroundOf("+proj=utm +zone=11 +units=m", "km.s-1").ScaleAt(0).east, 1);
}

TEST(Axis, UnwrapsTheDateLineAndRefusesZeroSteps) {
  EXPECT_EQ(Axis({179, 180, -179}).After(1).step, 1);
  EXPECT_THROW(Axis({0, 1, 1}), Error);
  EXPECT_THROW(Axis({0, 2, 1}), Error);
}

TEST(Axis, ClosesWithOrWithoutARepeatedNode) {
  for (const Index count : {36, 37}) {
    for (const double step : {10.0, -10.0}) {
      Axis axis = Axis::Even(count, 5, step);
      axis.Close(360);
      EXPECT_EQ(axis.Before(0).node, 35);
      EXPECT_EQ(axis.After(count - 1).node, count - 36);
      EXPECT_EQ(axis.Before(0).step, step);
    }
  }
  Axis open = Axis::Even(35, 5, 10);
  open.Close(360);
  EXPECT_EQ(open.Before(0).node, Axis::NoNode);
}

TEST(Settings, NameWhatIsOutOfRange) {
  Settings settings;
  settings.SetNumbers("SunElevation", {120});
  try {
    settings.Validate();
    FAIL();
  } catch (const Error& error) {
    EXPECT_STREQ(error.what(), "SunElevation is 120. Set it to a finite number from -90 to 90.");
  }
}

TEST(Settings, RefuseAMisspeltNameOrTheWrongKind) {
  Settings settings;
  settings.SetNumbers("SunAzimuth", {100});
  settings.SetText("SunTime", "2026-06-21T14:30");
  EXPECT_EQ(settings.light.sunAzimuth, 100);
  EXPECT_EQ(settings.clock.time, "2026-06-21T14:30");
  EXPECT_EQ(settings.Numbers("SlopeRange"), (std::vector<double>{0, 90}));
  EXPECT_THROW(settings.SetNumbers("SunAzimut", {100}), Error);
  EXPECT_THROW(settings.SetNumbers("SunTime", {100}), Error);
  EXPECT_THROW(settings.SetNumbers("SlopeRange", {1}), Error);
  EXPECT_THROW(settings.SetText("SunAzimuth", "west"), Error);
}

TEST(LayerImage, KeepsWithinItsBudgetAndItsAspect) {
  Grid grid;
  for (const auto& [columns, rows] :
       {std::pair<Index, Index>{4000, 1000}, {100000, 2}, {3, 90000}}) {
    grid.columns = Axis::Even(columns, 0, 1);
    grid.rows = Axis::Even(rows, 50, -1);
    const Window window = PlanLayerImage(grid, {10000}).window;
    EXPECT_LE(window.columns.Size() * window.rows.Size(), 10000);
    EXPECT_GT(window.columns.Size() * window.rows.Size(), 9000);
    EXPECT_EQ(window.rows[0], rows - 1) << "row 0 is the southernmost";
  }
  grid.columns = Axis::Even(4000, 0, 1);
  grid.rows = Axis::Even(1000, 0, 1);
  EXPECT_EQ(PlanLayerImage(grid, {10000}).window.columns.Size(), 200);
}

} // namespace
} // namespace hillshade
