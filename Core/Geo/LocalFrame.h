#pragma once

#include "Core/Geo/Ground.h"

namespace hillshade {

/// How the map lies on the planet at one point. All is NaN off the planet.
struct LocalFrame {
  /// The map's own east, north and up, as unit vectors: z is the planet's axis, and x points to
  /// longitude 0. North is the way of +y, and east is at right angles to it, on the side of +x.
  std::array<Point3, 3> axes;
  /// The metres that a unit of x goes east, a unit of y north, and a unit of x north.
  Point3 steps;
};

/// What takes the map's x and y to the unit of its CRS.
double CrsUnitsPerUnitOf(const Ground& ground);

/// The longitudes and latitudes of points of the map; NaN if they are not known.
std::vector<Point2> DegreesAt(const Ground& ground, std::vector<Point2> points);

std::vector<LocalFrame> LocalFramesAt(const Ground& ground, const std::vector<Point2>& points);

} // namespace hillshade
