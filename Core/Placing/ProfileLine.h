#pragma once

#include "Core/Geo/Ground.h"

namespace hillshade {

struct ProfileLine {
  std::vector<Point2> places;
  /// In metres on the ellipsoid, from the first.
  std::vector<double> distances;
};

/// Places about half a cell apart: along the geodesic on a map in degrees, and otherwise along the
/// line that is straight on the map. Throws if the ends are no places, or the same.
ProfileLine LineBetween(const Ground& ground, const Point2& from, const Point2& to,
                        const Point2& cell, Index mostPlaces);

} // namespace hillshade
