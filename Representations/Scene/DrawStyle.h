#pragma once

#include "Core/Grid/Grid.h"

#include <optional>

namespace hillshade {

/// The values of HillshadeGeometry.
enum class Geometry { Flat, Relief, Globe };

/// What drawing needs to know of the whole terrain and its light. It is the same on all ranks.
struct Stage {
  /// How much the heights change over a unit of length, on average; 0 if that is not known.
  double steepness = 0;
  /// While the data is on a globe.
  std::optional<double> radius;
  /// In Relief: the map's corners at its middle height, in the dataset's coordinates.
  std::vector<Point3> corners;
  double haze = 0;
  Point3 horizon{};
  Point3 zenith{};
  /// The height at which side walls end, if there are any.
  std::optional<double> base;
  double sunAzimuth = 0;
};

/// The display's own properties. An update follows each change.
struct DrawStyle {
  Geometry geometry = Geometry::Flat;
  double opacity = 1;
  double pointSize = 1;
  /// Whether a cloud's points grow from that size until they meet.
  bool fillGaps = true;
  bool pickable = true;
  bool edges = false;
  Point3 edgeColor{};
  double lineWidth = 1;
  /// 0 for no lines.
  double contourInterval = 0;
  Point3 contourColor{};
  double contourWidth = 1;
  bool contourLabels = true;
  bool walls = false;
  Point3 wallColor{};
  bool sky = false;
  Stage stage;

  /// Of a side wall that faces this way on the map.
  double ShadeOfWall(const Point2& outward) const {
    const double turn = std::atan2(outward[0], outward[1]) - stage.sunAzimuth * RadiansPerDegree;
    // The sine tells apart two walls that the sun treats alike.
    return 0.82 + 0.16 * std::cos(turn) + 0.08 * std::sin(turn);
  }
  Point3 ColorOfWall(const Point2& outward) const {
    const double shade = ShadeOfWall(outward);
    return {shade * wallColor[0], shade * wallColor[1], shade * wallColor[2]};
  }
};

} // namespace hillshade
