#include "Bridge/Data/MapAxes.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/Terrain.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Base/Regex.h"
#include "Core/Base/RoundNumbers.h"
#include "Core/Geo/GlobeMap.h"
#include "Core/Grid/Vector3.h"

#include <vtk_jsoncpp.h>

#include <sstream>

namespace hillshade {
namespace {

template <class AnyAxes, class Visitor>
void ForEachAxesMember(AnyAxes& axes, Visitor&& visit) {
  for (int axis = 0; axis < 2; ++axis) {
    visit(axes.map[axis].low);
    visit(axes.map[axis].high);
  }
  for (auto& title : axes.titles) {
    visit(title);
  }
  visit(axes.upAxis);
  visit(axes.level);
  visit(axes.geographic);
  visit(axes.globe);
  visit(axes.hasOwnShape);
  visit(axes.yPerZ);
  visit(axes.zIsDepth);
  visit(axes.crs);
  visit(axes.ellipsoid.radius);
  visit(axes.ellipsoid.flattening);
  visit(axes.metersPerUnit);
  visit(axes.degreesPerUnit);
  for (auto& radius : axes.radii) {
    visit(radius);
  }
  for (auto& coordinate : axes.region) {
    visit(coordinate);
  }
}

/// A section is shaded in index space, so its survey knows nothing of the ground.
MapAxes AxesOfSection(const Block& block, const InputSelection& selection, MapAxes axes) {
  const Georeference declared = ParseGeoreference(CrsText(block.source), block.axisUnits[0], "");
  const Coordinates stated = selection.ground.coordinates;
  axes.geographic =
      (stated == Coordinates::Auto ? declared.coordinates : stated) == Coordinates::Geographic;
  Ground ground(axes.geographic ? Coordinates::Geographic : Coordinates::Cartesian, declared, {});
  if (axes.geographic || !block.axisUnits[2].empty()) {
    ground.metersPerHeight = MetersIn(block.axisUnits[2]);
  }
  axes.yPerZ = ground.Lift();
  axes.zIsDepth = HasDepthAxis(block, selection, axes.map[1]);
  axes.level = block.grid ? block.orientation.level : block.mesh.Point(0)[axes.upAxis];
  for (int axis = 0; axis < 3; ++axis) {
    const std::string unit = axes.geographic && axis < 2 ? "degrees" : block.axisUnits[axis];
    std::string& title = axes.titles[axis];
    title = block.axisNames[axis];
    title += title.empty() || unit.empty() ? "" : " (" + unit + ")";
  }
  return axes;
}

/// The length of a unit of x in units of y.
double WidthAt(const MapAxes& axes, double latitude) {
  return axes.geographic ? std::cos(latitude * RadiansPerDegree) : 1;
}

} // namespace

bool HasDepthAxis(const Block& block, const InputSelection& selection, const Interval& z) {
  std::string positive = FieldText(block.source, names::ZPositive);
  if (selection.notes && selection.notes->variables.count(block.elevation.name) > 0) {
    positive = selection.notes->variables.at(block.elevation.name).zPositive;
  }
  return positive.empty() ? Matches(block.axisUnits[2], "[hk]?Pa|[md]?bar|mb|(milli|deci)bars?") ||
                                (Matches(block.axisNames[2], "depth.*") && z.Middle() > 0)
                          : Matches(positive, "down");
}

MapAxes MapAxes::Of(const Terrain& terrain) {
  const Survey& survey = terrain.GetSurvey();
  const Block* block = terrain.Parts().empty() ? nullptr : &terrain.Parts().front().block;
  MapAxes axes;
  axes.map = survey.map;
  axes.geographic = survey.ground.IsGeographic();
  axes.crs = survey.ground.projection ? survey.regions.front().declared.crs : "";
  axes.ellipsoid = survey.ground.ellipsoid;
  axes.metersPerUnit = survey.ground.metersPerUnit;
  axes.degreesPerUnit = survey.ground.degreesPerUnit;
  axes.globe = survey.frame.globe;
  axes.hasOwnShape = survey.frame.heightsFromPoints;
  axes.upAxis = block && block->grid ? block->orientation.frame.upAxis : survey.frame.upAxis;
  if (!OnAnyRank(axes.IsSection())) {
    return axes;
  }
  for (int axis = 0; axis < 2; ++axis) {
    Interval mine;
    for (const Part& part : terrain.Parts()) {
      if (const auto& grid = part.block.grid) {
        mine.Include(grid->Position(0, 0)[axis]);
        mine.Include(grid->Position(grid->columns.Size() - 1, grid->rows.Size() - 1)[axis]);
      } else {
        mine.Include(survey.map[axis]);
      }
    }
    axes.map[axis] = Union(mine, GatherFromRanks);
  }
  return FromText(
      FirstText(block ? AxesOfSection(*block, terrain.GetSelection(), axes).ToText() : ""));
}

MapAxes MapAxes::On(const GlobeMap& planet) const {
  MapAxes axes = *this;
  axes.globe = true;
  axes.geographic = false;
  axes.radii = {planet.GetEllipsoid().radius, planet.PolarRadius()};
  std::vector<Point3> points;
  for (const double y : {map[1].low, map[1].Middle(), map[1].high}) {
    for (const double x : {map[0].low, map[0].Middle(), map[0].high}) {
      points.push_back({x, y, 0});
    }
  }
  planet.Place(points);
  const Vector3 middle = points[4];
  const auto isNear = [&](const Point3& point) {
    return (middle - point).Length() < 0.8 * axes.radii[0];
  };
  axes.region = std::all_of(points.begin(), points.end(), isNear) ? points[4] : Point3{};
  return axes;
}

Point3 MapAxes::ViewScale(double exaggeration) const {
  if (!IsSection()) {
    const bool regional = map[0].Length() < 180 && map[1].Length() < 90;
    return {regional && IsKnown() ? WidthAt(*this, map[1].Middle()) : 1, 1, 1};
  }
  // Near a pole a parallel has next to no length, and the section would be a line.
  const double x = upAxis == 1 ? std::fmax(WidthAt(*this, level), 0.2) : 1;
  // Without that factor, so that all the sections of a cube get one exaggeration.
  const double tallness = map[1].Length() / map[0].Length();
  if (!std::isnormal(tallness)) {
    return {x, 1, 1};
  }
  if (yPerZ == 0) {
    return {x, 1, (exaggeration > 0 ? exaggeration : 1) * 0.4 / tallness};
  }
  if (!(exaggeration > 0)) {
    const double trueTallness = tallness * yPerZ;
    exaggeration = trueTallness < 0.25 ? RoundNumber::AtMost(0.6 / trueTallness).Value()
                   : trueTallness > 2  ? RoundNumber::AtMost(1.2 / trueTallness).Value()
                                       : 1;
  }
  return {x, 1, yPerZ * exaggeration};
}

std::string MapAxes::DescribeExaggeration(const Point3& viewScale) const {
  if (yPerZ == 0) {
    return "vertical axis not to scale";
  }
  const double across = upAxis == 1 ? viewScale[0] / WidthAt(*this, level) : viewScale[1];
  const double exaggeration = viewScale[2] / yPerZ / across;
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(exaggeration < 999.5 ? 3 : 7);
  text << "vertical exaggeration x" << exaggeration;
  return text.str();
}

std::string MapAxes::ToText() const {
  Json::Value json;
  MapAxes finite = *this;
  if (!IsKnown()) {
    finite.map.fill({1, 0}); // JSON has no infinity
  }
  ForEachAxesMember(finite, [&](const auto& member) { json.append(member); });
  return json.toStyledString();
}

MapAxes MapAxes::FromText(const std::string& text) {
  MapAxes axes;
  if (!text.empty()) {
    Json::Value json;
    std::istringstream(text) >> json;
    ForEachAxesMember(axes, [&, next = 0](auto& member) mutable {
      member = json[next++].as<std::remove_reference_t<decltype(member)>>();
    });
  }
  return axes;
}

} // namespace hillshade
