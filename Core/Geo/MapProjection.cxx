#include "Core/Geo/MapProjection.h"

#include "Core/Geo/QuietGdal.h"
#include "Core/Geo/SpatialReference.h"

#include <cpl_string.h>

#include <map>
#include <set>
#include <sstream>

namespace hillshade {
namespace {

std::string MethodOf(const OGRSpatialReference& crs) {
  static const std::set<std::string> ofDatum = {
      "+datum", "+ellps", "+towgs84", "+nadgrids", "+a", "+b", "+rf", "+f", "+R", "+wktext"};
  std::istringstream words(ProjStringOf(crs));
  std::string method;
  for (std::string word; words >> word;) {
    method += ofDatum.count(word.substr(0, word.find('='))) > 0 ? "" : word;
  }
  return method;
}

} // namespace

std::shared_ptr<const MapProjection> MapProjection::Of(const std::string& crs) {
  // Never destroyed, because PROJ is gone by then.
  static auto& known = *new std::map<std::string, std::shared_ptr<const MapProjection>>;
  static std::mutex guard;
  const std::lock_guard lock(guard);
  if (known.count(crs) == 0) {
    constexpr std::size_t most = 256;
    if (known.size() == most) {
      known.clear();
    }
    known[crs] = crs.empty() ? nullptr : Parse(crs);
  }
  return known[crs];
}

std::shared_ptr<const MapProjection> MapProjection::Parse(const std::string& crs) {
  const QuietGdal quiet;
  OGRSpatialReference map = ParseCrs(crs).value_or(OGRSpatialReference());
  if (!(map.IsGeographic() || map.IsProjected())) {
    return nullptr;
  }
  map.StripVertical();
  map.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  // The CRS's own base may count from Paris, in grads, or about a rotated pole.
  OGRSpatialReference degrees;
  degrees.importFromProj4(map.GetInvFlattening() > 1
                              ? CPLSPrintf("+proj=longlat +a=%.17g +rf=%.17g", map.GetSemiMajor(),
                                           map.GetInvFlattening())
                              : CPLSPrintf("+proj=longlat +R=%.17g", map.GetSemiMajor()));
  degrees.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);

  const auto projection = std::make_shared<MapProjection>();
  projection->transformation.reset(OGRCreateCoordinateTransformation(&map, &degrees));
  projection->isGeographic = map.IsGeographic() != 0;
  projection->unit = projection->isGeographic
                         ? std::round(map.GetAngularUnits() / RadiansPerDegree * 1e9) / 1e9
                         : map.GetLinearUnits();
  projection->ellipsoid = EllipsoidOf(map);
  projection->method = MethodOf(map);
  return projection->transformation && std::isnormal(projection->unit) ? projection : nullptr;
}

void MapProjection::ToDegrees(std::vector<Point2>& points) const {
  std::vector<double> x;
  std::vector<double> y;
  for (const Point2& point : points) {
    x.push_back(point[0]);
    y.push_back(point[1]);
  }
  std::vector<int> succeeded(points.size());
  const QuietGdal quiet;
  const std::lock_guard lock(turn);
  transformation->Transform(static_cast<int>(points.size()), x.data(), y.data(), nullptr,
                            succeeded.data());
  for (std::size_t k = 0; k < points.size(); ++k) {
    points[k] =
        succeeded[k] != 0 && std::abs(y[k]) <= 90 ? Point2{x[k], y[k]} : Point2{Missing, Missing};
  }
}

} // namespace hillshade
