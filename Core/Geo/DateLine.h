#pragma once

#include "Core/Grid/Grid.h"

namespace hillshade {

/// A corner of a face on a map in degrees. Its values lie `share` of the way between two nodes'.
struct MapCorner {
  Index from = 0;
  Index to = 0;
  double share = 0;
  Point2 place{};
};
using MapFace = std::vector<MapCorner>;

/// The parts, at either edge of a map, of a face whose longitudes jump by a turn. A face around a
/// pole reaches up to it. `longitudes` is the range of all the map's nodes.
std::vector<MapFace> CutAtDateLine(MapFace face, const Interval& longitudes);

} // namespace hillshade
