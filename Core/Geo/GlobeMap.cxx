#include "Core/Geo/GlobeMap.h"

#include "Core/Geo/Globe.h"
#include "Core/Geo/LocalFrame.h"

namespace hillshade {

GlobeMap::GlobeMap(Ground map) : ground(std::move(map)), inDegrees(ground.IsGeographic()) {
  if (!ground.IsGeographic() && !ground.projection) {
    throw Error("The geometry Globe needs longitudes and latitudes, or a CRS, and this data has "
                "neither. If its x and y are degrees, set Coordinates to Geographic.");
  }
  // A CRS may count from Paris, in grads, or about a rotated pole.
  const std::vector<Point2> probes = {{10, 20}, {-70, -40}};
  const std::vector<Point2> found = DegreesAt(ground, probes);
  for (std::size_t k = 0; k < probes.size(); ++k) {
    inDegrees =
        inDegrees && std::hypot(found[k][0] - probes[k][0], found[k][1] - probes[k][1]) < 1e-9;
  }
}

void GlobeMap::Place(std::vector<Point3>& points) const {
  const double highest = ground.IsGeographic() ? 90 / ground.degreesPerUnit : Infinity;
  std::vector<Point2> places(points.size());
  std::transform(points.begin(), points.end(), places.begin(), [&](const Point3& point) {
    return Point2{point[0], std::clamp(point[1], -highest, highest)};
  });
  if (!inDegrees) {
    places = DegreesAt(ground, std::move(places));
  }
  for (std::size_t k = 0; k < points.size(); ++k) {
    points[k] = OnGlobe(GetEllipsoid(), places[k][0], places[k][1], points[k][2]);
  }
}

} // namespace hillshade
