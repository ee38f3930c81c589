#include "Bridge/Data/CloudMetric.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Clouds/BoundingSphere.h"
#include "Core/Geo/MapProjection.h"
#include "Core/Slopes/Regions.h"

namespace hillshade {

Point3 CloudScaleOf(const std::vector<Block>& blocks, const std::vector<Mesh>& clouds) {
  const auto text = [&](const std::string& name, Index index) {
    return FirstText(blocks.empty() ? "" : FieldText(blocks.front().source, name, index));
  };
  const std::string crs = FirstText(blocks.empty() ? "" : CrsText(blocks.front().source));
  const std::string axisUnit = text(names::AxisUnits, 0);
  const Georeference declared = ParseGeoreference(crs, axisUnit, text(names::AxisUnits, 2));
  if (declared.coordinates == Coordinates::Cartesian && declared.metersPerUnit > 0 &&
      declared.metersPerHeight > 0) {
    const double ratio = declared.metersPerHeight / declared.metersPerUnit;
    return {1, 1, std::abs(ratio - 1) < 1e-4 ? 1 : ratio}; // the two feet are as good as one
  }
  // Most clouds are ruled out by any one of their points, without a pass over them all.
  const auto liesOutside = [](const Mesh& cloud) { return std::abs(cloud.Point(0)[1]) > 100; };
  const bool stated = declared.coordinates == Coordinates::Geographic;
  if (!stated && (declared.coordinates != Coordinates::Auto ||
                  OnAnyRank(std::any_of(clouds.begin(), clouds.end(), liesOutside)))) {
    return {1, 1, 1};
  }
  const clouds::Bounds bounds = clouds::BoundsWithoutStrays(clouds, Ranks());
  const MapExtent map = {bounds[0], bounds[1]};
  if (map[0].Empty() || !(stated || CloudLooksLikeDegrees(bounds))) {
    return {1, 1, 1};
  }
  Ground ground(Coordinates::Geographic, declared, {});
  ground.Locate(MapProjection::Of(crs), map, true);
  const SlopeScale scale = ground.ScaleAt(std::clamp(map[1].Middle(), -89.99, 89.99));
  const double meters = ground.metersPerHeight;
  return {meters / scale.east, meters / scale.north, meters};
}

Mesh Rescaled(Mesh cloud, const Point3& scale, std::vector<Point3>& memory) {
  if (scale == Point3{1, 1, 1}) {
    return cloud;
  }
  memory.resize(cloud.size);
  for (Index id = 0; id < cloud.size; ++id) {
    const Point3 point = cloud.Point(id);
    memory[id] = {point[0] * scale[0], point[1] * scale[1], point[2] * scale[2]};
  }
  cloud.points.data = memory.data();
  cloud.points.type = ValueType::Double;
  return cloud;
}

} // namespace hillshade
