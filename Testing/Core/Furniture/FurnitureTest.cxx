#include "Core/Furniture/Furniture.h"
#include "Core/Geo/MapProjection.h"

#include <gtest/gtest.h>

#include <random>

namespace hillshade {
namespace {

constexpr double PlanetRadius = 6371000;
constexpr Point2 PictureSize = {1000, 800};

/// From above, with `perPixel` units to a pixel, and the map turned anticlockwise.
ViewedMap MapSeenFromAbove(const std::string& crs, const MapExtent& extent, double perPixel,
                           double degrees = 0) {
  Ground ground;
  const auto projection = MapProjection::Of(crs);
  ground.coordinates =
      projection && projection->isGeographic ? Coordinates::Geographic : Coordinates::Cartesian;
  ground.ellipsoid = {PlanetRadius, 0};
  ground.Locate(projection, extent, false);
  const double cosine = std::cos(degrees * RadiansPerDegree) * 2 / perPixel;
  const double sine = std::sin(degrees * RadiansPerDegree) * 2 / perPixel;
  std::array<double, 16> toClip = {cosine / PictureSize[0], -sine / PictureSize[0], 0, 0,
                                   sine / PictureSize[1],   cosine / PictureSize[1]};
  for (const std::size_t row : {0, 4}) {
    toClip[row + 3] = -toClip[row] * extent[0].Middle() - toClip[row + 1] * extent[1].Middle();
  }
  toClip[10] = -1;
  toClip[15] = 1;
  return {ground, ViewedMap::Form::Flat, 0, toClip, PictureSize};
}

/// The label of the bar's end gives its length.
double MetersPerPixelOfBar(const ViewedMap& map, std::string& caveat) {
  Sketch sketch;
  AddScaleBar(map, PictureCorner::LowerLeft, sketch);
  caveat = sketch.labels.back().text.back() == 'm' ? "" : sketch.labels.back().text;
  const Sketch::Label& end = sketch.labels.end()[caveat.empty() ? -1 : -2];
  std::string number = end.text;
  number.erase(std::remove(number.begin(), number.end(), ' '), number.end());
  return std::stod(number) * (number.find('k') == std::string::npos ? 1 : 1000) /
         (end.middle[0] - sketch.labels.front().middle[0]);
}

double BearingOfArrow(const ViewedMap& map, Point2& place) {
  Sketch sketch;
  AddNorthArrow(map, PictureCorner::UpperRight, sketch);
  place = map.MapAt({sketch.taken[0][0].Middle(), sketch.taken[0][1].Middle()});
  const auto& corners = sketch.shapes.front().corners;
  return std::atan2(corners[2][0] - corners[0][0], corners[0][1] - corners[2][1]) /
         RadiansPerDegree;
}

TEST(Furniture, TheBarUndoesMercatorAtAnyZoomAndTurn) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> unit;
  for (int trial = 0; trial < 40; ++trial) {
    const double y = (3 * unit(random) - 1.5) * PlanetRadius;
    const double perPixel = std::pow(10, 5 * unit(random) - 2);
    const double half = 300 * perPixel;
    const ViewedMap map =
        MapSeenFromAbove("+proj=merc +R=6371000", {{{-half, half}, {y - half, y + half}}}, perPixel,
                         360 * unit(random));
    std::string caveat;
    EXPECT_NEAR(MetersPerPixelOfBar(map, caveat) * std::cosh(y / PlanetRadius) / perPixel, 1, 1e-3);
  }
}

TEST(Furniture, TheBarSaysWhereItIsTrue) {
  const std::string lonLat = "+proj=longlat +R=6371000";
  std::string caveat;
  MetersPerPixelOfBar(MapSeenFromAbove(lonLat, {{{0, 1}, {0, 1}}}, 0.002), caveat);
  EXPECT_EQ(caveat, "");
  const double meters =
      MetersPerPixelOfBar(MapSeenFromAbove(lonLat, {{{0, 40}, {50, 70}}}, 0.05), caveat);
  EXPECT_NEAR(meters, 0.05 * RadiansPerDegree * PlanetRadius / 2, 0.1);
  EXPECT_EQ(caveat, "west to east at 60°N");
}

TEST(Furniture, TheArrowPointsAtThePole) {
  for (const double turn : {0, 100, 250}) {
    const ViewedMap map = MapSeenFromAbove("+proj=stere +lat_0=90 +R=6371000",
                                           {{{1e5, 9e5}, {-9e5, -1e5}}}, 1000, turn);
    Point2 place;
    const double bearing = BearingOfArrow(map, place);
    EXPECT_NEAR(
        std::remainder(bearing - turn - std::atan2(place[0], -place[1]) / RadiansPerDegree, 360), 0,
        0.1);
  }
}

TEST(Furniture, EachLabelIsAtItsCoordinate) {
  for (const double perPixel : {0.3, 12.0, 40.0}) {
    for (const double turn : {0, 20, 90, 200}) {
      const ViewedMap map =
          MapSeenFromAbove("", {{{500000, 520000}, {4100000, 4115000}}}, perPixel, turn);
      Sketch sketch;
      AddTicks(map, TickUnit::Degrees, sketch);
      EXPECT_GE(sketch.labels.size(), 5U);
      for (Sketch::Label& label : sketch.labels) {
        label.text.erase(std::remove(label.text.begin(), label.text.end(), ' '), label.text.end());
        const double value =
            std::stod(label.text) * (label.text.find('k') == std::string::npos ? 1 : 1000);
        EXPECT_NEAR(map.MapAt(label.middle)[value > 1e6 ? 1 : 0], value, 0.01 * perPixel);
      }
    }
  }
}

TEST(Furniture, TicksCrossTheDateLine) {
  const double half = 2.5 * RadiansPerDegree * PlanetRadius;
  Sketch sketch;
  AddTicks(MapSeenFromAbove("+proj=eqc +lon_0=180 +R=6371000",
                            {{{-half, half}, {-half / 2, half / 2}}}, half / 300),
           TickUnit::Degrees, sketch);
  std::string all;
  for (const Sketch::Label& label : sketch.labels) {
    all += label.text + " ";
  }
  EXPECT_EQ(all, "178°E 179°E 180° 179°W 178°W 1°N 0° 1°S ");
}

TEST(Furniture, AGlobeIsMeasuredBelowTheCamera) {
  Ground ground;
  ground.ellipsoid = {PlanetRadius, 0};
  // From 1000 km above longitude 0 on the equator, with east up and a view of 90 degrees.
  const double eye = PlanetRadius + 1e6;
  const ViewedMap map(ground, ViewedMap::Form::Globe, 0,
                      {0, 0, -0.8, 0, 0, 1, 0, 0, -1, 0, 0, eye - 1, -1, 0, 0, eye}, PictureSize);
  std::string caveat;
  EXPECT_NEAR(MetersPerPixelOfBar(map, caveat), 1e6 / 400, 0.1);
  EXPECT_EQ(caveat, "at the centre");
  Point2 unused;
  EXPECT_NEAR(BearingOfArrow(map, unused), 90, 0.01);
}

TEST(Furniture, NumbersAreWrittenAsOnMaps) {
  EXPECT_EQ(AngleText(-(3 + 5.0 / 60 + 7.5 / 3600), 0), "3°05'07.5\"W");
  EXPECT_EQ(AngleText(42.99999999, 1), "43°N");
  EXPECT_EQ(NumberText(4100250, 1), "4 100 250");
  EXPECT_EQ(NumberText(-2500.5, 3), "–2500.5");
}

} // namespace
} // namespace hillshade
