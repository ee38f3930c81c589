#pragma once

#include "Core/Geo/Georeference.h"
#include "Core/Grid/Grid.h"

#include <memory>
#include <mutex>

class OGRCoordinateTransformation;

namespace hillshade {

/// The way from a CRS to true longitudes and latitudes on its own ellipsoid.
class MapProjection {
public:
  /// From WKT or a PROJ string. Null if it is empty, not understood, or not tied to a planet. PROJ
  /// takes longer than a small grid's shading, so the answers are kept.
  static std::shared_ptr<const MapProjection> Of(const std::string& crs);

  /// To degrees east of the reference meridian, and north; NaN where there is no such place.
  void ToDegrees(std::vector<Point2>& points) const;

  /// Whether x and y are angles, about the true pole or another.
  bool isGeographic = false;
  /// The CRS's unit, in degrees or else in metres.
  double unit = 1;
  Ellipsoid ellipsoid;
  /// The method and its parameters, without the datum: equal for tiles that can join.
  std::string method;

private:
  static std::shared_ptr<const MapProjection> Parse(const std::string& crs);

  std::shared_ptr<OGRCoordinateTransformation> transformation;
  mutable std::mutex turn;
};

} // namespace hillshade
