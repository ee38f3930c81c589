#pragma once

#include "Core/Geo/Ground.h"
#include "Core/Geo/MapProjection.h"

namespace hillshade {

/// Lays a map on its planet.
class GlobeMap {
public:
  /// Throws an Error if the map has neither degrees nor a CRS.
  explicit GlobeMap(Ground map);

  const Ellipsoid& GetEllipsoid() const {
    return ground.projection ? ground.projection->ellipsoid : ground.ellipsoid;
  }
  double PolarRadius() const { return GetEllipsoid().radius * (1 - GetEllipsoid().flattening); }

  /// From x and y on the map and a height in metres to OnGlobe; NaN off the planet.
  void Place(std::vector<Point3>& points) const;

private:
  Ground ground;
  /// Whether x and y are true longitudes and latitudes already.
  bool inDegrees;
};

} // namespace hillshade
