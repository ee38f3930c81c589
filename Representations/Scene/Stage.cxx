#include "Representations/Scene/Stage.h"

#include "Bridge/Ranks/Cluster.h"

namespace hillshade {
namespace {

/// Of all layers and times that share a fit, so that a block keeps its base, and with no wild node.
Interval HeightsOfBlock(const Scene& scene, double lift) {
  HeightSource* fit = scene.shading->input.CommonFit();
  const Interval all = (fit ? *fit : scene.terrain->Source()).HeightRange();
  const Interval framed = FramedHeights(*scene.terrain, lift);
  return fit ? all : Interval{std::max(all.low, framed.low), std::min(all.high, framed.high)};
}

/// The coordinate along the up axis at which the height is 0.
double LevelOf(const Scene& scene) {
  const MeshFrame& frame = scene.terrain->GetSurvey().frame;
  Interval levels;
  for (const Part& part : scene.terrain->Parts()) {
    levels.Include(part.block.grid           ? part.block.orientation.level
                   : frame.heightsFromPoints ? 0
                                             : part.block.nodes->GetCenter()[frame.upAxis]);
  }
  return scene.level.value_or(Union(levels, GatherFromRanks).Middle());
}

/// The survey leaves out clouds that are not in degrees.
MapExtent ExtentOf(const Terrain& terrain) {
  MapExtent map = terrain.GetSurvey().map;
  if (map[0].Empty()) {
    for (int axis = 0; axis < 2; ++axis) {
      for (const Part& part : terrain.Parts()) {
        const double* bounds = part.block.nodes->GetBounds() + Index{2} * axis;
        map[axis].Include(Interval{bounds[0], bounds[1]});
      }
      map[axis] = Union(map[axis], GatherFromRanks);
    }
  }
  return map;
}

/// The sky's tint, deepened by an exponent.
Point3 SkyAt(const Point3& tint, double exponent, double brightness) {
  const double most = std::max({tint[0], tint[1], tint[2], 1e-9});
  Point3 color{};
  std::transform(tint.begin(), tint.end(), color.begin(), [&](double channel) {
    return brightness * std::pow(std::max(0.0, channel) / most, exponent);
  });
  return color;
}

} // namespace

std::optional<GlobeMap> GlobeFor(const Scene& scene) {
  const Survey& survey = scene.terrain->GetSurvey();
  if (survey.frame.globe) {
    return std::nullopt;
  }
  if (scene.shading->input.Axes().IsSection()) {
    throw Error("The geometry Globe needs a map, and this is a vertical section.");
  }
  for (const Ground& ground : survey.grounds) {
    const GlobeMap check(ground); // here it throws on all ranks
  }
  return GlobeMap(survey.ground);
}

Stage StageFor(const Scene& scene, const DrawStyle& style, const std::optional<GlobeMap>& globe,
               double lift, bool live) {
  const Survey& survey = scene.terrain->GetSurvey();
  const LightSettings& light = scene.shading->settings.light;
  Stage stage;
  if (scene.shading->input.Axes().IsSection()) {
    return stage;
  }
  stage.steepness =
      survey.slopes.mean / std::abs(globe ? survey.ground.metersPerHeight : survey.ground.Lift());
  if (globe) {
    stage.radius = globe->GetEllipsoid().radius;
  }
  if (survey.frame.globe) {
    stage.steepness = 0;
  }
  if (style.geometry != Geometry::Relief || survey.frame.globe) {
    return stage;
  }
  stage.haze = live && light.style == Style::Daylight ? light.haze : 0;
  if (stage.haze == 0 && !style.sky && !style.walls) {
    return stage;
  }
  const Interval heights = HeightsOfBlock(scene, lift);
  const auto [x, y] = ExtentOf(*scene.terrain);
  if (heights.Empty() || x.Empty()) {
    return {};
  }
  const double z = LevelOf(scene) + lift * heights.Middle();
  stage.corners = {{x.low, y.low, z}, {x.high, y.low, z}, {x.high, y.high, z}, {x.low, y.high, z}};
  stage.horizon = SkyAt(light.skyColor, 0.8, 0.97);
  stage.zenith = SkyAt(light.skyColor, 4.5, 0.88);
  stage.sunAzimuth = scene.shading->InUse().sun[0];
  if (style.walls && lift != 0) {
    const double thickness = std::max(0.12 * heights.Length(),
                                      0.02 * std::hypot(x.Length(), y.Length()) / std::abs(lift));
    stage.base = lift > 0 ? heights.low - thickness : heights.high + thickness;
  }
  return stage;
}

} // namespace hillshade
