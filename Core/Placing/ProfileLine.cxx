#include "Core/Placing/ProfileLine.h"

#include "Core/Geo/Globe.h"
#include "Core/Geo/LocalFrame.h"
#include "Core/Geo/MapProjection.h"
#include "Core/Geo/QuietGdal.h"

#include <cpl_string.h>
#include <ogr_spatialref.h>

#include <memory>

namespace hillshade {
namespace {

/// On an azimuthal equidistant map, the geodesics from its centre are straight and true to scale.
class Geodesic {
public:
  Geodesic(const Ground& ground, const Point2& from, const Point2& to)
      : degrees(ground.degreesPerUnit), firstX(from[0]) {
    if (std::max(std::abs(from[1]), std::abs(to[1])) * degrees > 90) {
      throw Error("The latitudes of Point1 and Point2 must be from -90 to 90.");
    }
    const std::string shape =
        CPLSPrintf(" +a=%.17g +f=%.17g", ground.ellipsoid.radius, ground.ellipsoid.flattening);
    OGRSpatialReference angles;
    OGRSpatialReference centered;
    angles.importFromProj4(("+proj=longlat" + shape).c_str());
    angles.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    centered.importFromProj4(
        (CPLSPrintf("+proj=aeqd +lat_0=%.17g", from[1] * degrees) + shape).c_str());
    const std::unique_ptr<OGRCoordinateTransformation> forth(
        OGRCreateCoordinateTransformation(&angles, &centered));
    back.reset(OGRCreateCoordinateTransformation(&centered, &angles));
    end = {std::remainder((to[0] - from[0]) * degrees, 360), to[1] * degrees};
    if (!forth || !back || !forth->Transform(1, end.data(), &end[1])) {
      throw Error("No one geodesic leads from Point1 to Point2. Move one of them.");
    }
  }

  ProfileLine Divided(Index pieces) const {
    ProfileLine line;
    std::vector<double> x;
    std::vector<double> y;
    for (Index piece = 0; piece <= pieces; ++piece) {
      const double share = static_cast<double>(piece) / static_cast<double>(pieces);
      x.push_back(share * end[0]);
      y.push_back(share * end[1]);
      line.distances.push_back(share * std::hypot(end[0], end[1]));
    }
    back->Transform(static_cast<int>(x.size()), x.data(), y.data());
    for (std::size_t index = 0; index < x.size(); ++index) {
      line.places.push_back({firstX + x[index] / degrees, y[index] / degrees});
    }
    return line;
  }

private:
  QuietGdal quiet;
  double degrees;
  double firstX;
  Point2 end{};
  std::unique_ptr<OGRCoordinateTransformation> back;
};

Index PiecesFor(const std::vector<Point2>& rough, const Point2& cell, Index mostPlaces) {
  double cells = 0;
  for (std::size_t index = 1; index < rough.size(); ++index) {
    cells += std::max(std::abs(rough[index][0] - rough[index - 1][0]) / cell[0],
                      std::abs(rough[index][1] - rough[index - 1][1]) / cell[1]);
  }
  return static_cast<Index>(
      std::clamp(std::ceil(2 * cells - 1e-6), 16.0, static_cast<double>(mostPlaces - 1)));
}

ProfileLine StraightLine(const Ground& ground, const Point2& from, const Point2& to, Index pieces) {
  ProfileLine line;
  for (Index piece = 0; piece <= pieces; ++piece) {
    const double share = static_cast<double>(piece) / static_cast<double>(pieces);
    line.places.push_back(
        {from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])});
  }
  const std::vector<Point2> degrees = DegreesAt(ground, line.places);
  const Ellipsoid& ellipsoid = ground.projection ? ground.projection->ellipsoid : ground.ellipsoid;
  const double onMap = std::hypot(to[0] - from[0], to[1] - from[1]) * ground.metersPerUnit /
                       static_cast<double>(pieces);
  line.distances = {0};
  for (Index piece = 1; piece <= pieces; ++piece) {
    const Point3 a = OnGlobe(ellipsoid, degrees[piece - 1][0], degrees[piece - 1][1], 0);
    const Point3 b = OnGlobe(ellipsoid, degrees[piece][0], degrees[piece][1], 0);
    const double chord = std::hypot(b[0] - a[0], b[1] - a[1], b[2] - a[2]);
    line.distances.push_back(
        line.distances.back() +
        (std::isnan(degrees[piece - 1][0] + degrees[piece][0]) ? onMap : chord));
  }
  return line;
}

} // namespace

ProfileLine LineBetween(const Ground& ground, const Point2& from, const Point2& to,
                        const Point2& cell, Index mostPlaces) {
  if (!std::isfinite(from[0] + from[1] + to[0] + to[1]) || from == to) {
    throw Error("Point1 and Point2 must be two different places on the map.");
  }
  if (!ground.IsGeographic()) {
    return StraightLine(ground, from, to, PiecesFor({from, to}, cell, mostPlaces));
  }
  const Geodesic geodesic(ground, from, to);
  ProfileLine line = geodesic.Divided(PiecesFor(geodesic.Divided(32).places, cell, mostPlaces));
  // Rounding must not take an end off the map's edge.
  const double turn = 360 / ground.degreesPerUnit;
  line.places.front() = from;
  line.places.back() = {to[0] + turn * std::round((line.places.back()[0] - to[0]) / turn), to[1]};
  return line;
}

} // namespace hillshade
