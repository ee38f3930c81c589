#include "Bridge/Placing/MapTransfer.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Core/Geo/MapProjection.h"
#include "Core/Placing/PatchedTransform.h"

namespace hillshade {
namespace {

/// A segment that spans this share of a map stays as good as straight in another CRS.
constexpr double StraightShare = 1.0 / 256;
/// How far a reprojected vertex may be from its true place, in the terrain's cells.
constexpr double CellTolerance = 1e-5;

} // namespace

MapTransfer::MapTransfer(const Features& source, const TerrainMap& terrain, const std::string& crs,
                         bool clips)
    : features(source),
      extent({Union(source.extent[0], GatherFromRanks), Union(source.extent[1], GatherFromRanks)}),
      ground(terrain.ground), window(terrain.window), tolerance{CellTolerance * window.cell[0],
                                                                CellTolerance * window.cell[1]} {
  const Crs own = ChooseCrs(terrain, crs);
  const std::string& text = own.Text();
  Reprojection back;
  try {
    reprojection = ReprojectionBetween(own, terrain.crs);
    back = reprojection ? ReprojectionBetween(terrain.crs, own) : nullptr;
  } catch (const Error&) {
    constexpr std::size_t enough = 80;
    throw Error("No way is known from the input's CRS, '" + text.substr(0, enough) +
                "', to the terrain's, '" + terrain.crs.Text().substr(0, enough) +
                "'. Correct it with the property CRS, such as EPSG:4326.");
  }
  window.clips = clips;
  for (int axis = 0; axis < 2 && !clips; ++axis) {
    window.cell[axis] = std::max(window.cell[axis], window.extent[axis].Length() * StraightShare);
  }
  ownWindow = window;
  if (reprojection && !extent[0].Empty()) {
    ground = Ground(own.geographic ? Coordinates::Geographic : Coordinates::Cartesian,
                    ParseGeoreference(text, own.axisUnit, ""), {});
    ground.Locate(MapProjection::Of(text), extent, true);
    FindOwnWindow(back, terrain.window.extent);
    remark += remark.empty() ? "reprojected" : "";
  }
}

Crs MapTransfer::ChooseCrs(const TerrainMap& terrain, const std::string& stated) {
  const auto text = [&](const char* name) { return FirstText(FieldText(features.data, name)); };
  Crs own = {text(names::Crs), text(names::Projection), text(names::AxisUnits)};
  if (!stated.empty()) {
    own = {stated, "", ""};
    if (!MapProjection::Of(stated)) {
      throw Error("The CRS '" + stated + "' is not understood. Give one such as EPSG:4326.");
    }
  }
  own.geographic =
      ParseGeoreference(own.Text(), own.axisUnit, "").coordinates == Coordinates::Geographic;
  if (!own.Text().empty()) {
    return own;
  }
  if (!own.geographic && !terrain.crs.geographic && terrain.ground.projection &&
      CouldBeDegrees(extent) && terrain.window.ShiftsFor(extent).empty()) {
    own.geographic = true;
  }
  constexpr double likeEarth = 0.01;
  if (own.geographic && terrain.ground.projection &&
      std::abs(terrain.ground.ellipsoid.radius / EarthRadius - 1) < likeEarth) {
    own.wkt = "EPSG:4326";
    remark = "input taken as WGS 84 degrees";
  } else if (!terrain.crs.Text().empty()) {
    remark = own.geographic ? "input taken as degrees" : "input taken as in the terrain's CRS";
  }
  return own;
}

/// A world's features are cut to the map's surroundings first, as a projection fails far from home.
void MapTransfer::FindOwnWindow(const Reprojection& back, const MapExtent& map) {
  ownWindow = {extent, {}, ground.IsGeographic() ? 360 / ground.degreesPerUnit : 0, false};
  std::vector<Point2> places = Skyline::PlacesIn(map);
  constexpr std::size_t stride = 7;
  for (std::size_t index = 0; index * stride < places.size(); ++index) {
    places[index] = places[index * stride];
  }
  places.resize(places.size() / stride);
  back()(places);
  MapExtent around;
  const double turn = ownWindow.turn;
  for (const auto& [x, y] : places) {
    const bool wraps = turn > 0 && !around[0].Empty();
    around[0].Include(wraps ? x + turn * std::round((around[0].Middle() - x) / turn) : x);
    around[1].Include(y);
  }
  if (turn > 0 && around[0].Length() > 0 && around[1].Length() > 0) {
    for (int axis = 0; axis < 2; ++axis) {
      const double margin = around[axis].Length() / 8;
      ownWindow.extent[axis] = {around[axis].low - margin, around[axis].high + margin};
    }
    auto& [x, y] = ownWindow.extent;
    x = x.Length() < turn / 2 ? x : Interval{-turn / 2, turn / 2};
    y = {std::max(y.low, -turn / 4), std::min(y.high, turn / 4)};
    ownWindow.clips = window.clips;
  }
  const double longest = std::max(ownWindow.extent[0].Length(), ownWindow.extent[1].Length());
  ownWindow.cell.fill(Infinity);
  if (longest > 0) {
    ownWindow.cell.fill(longest * StraightShare);
  }
}

Paths MapTransfer::PathsOf(const std::vector<Paths::Path>& cells) const {
  Paths paths;
  paths.vertices.reserve(cells.empty() ? 0 : cells.back().end - cells.front().begin);
  for (const Paths::Path& cell : cells) {
    for (Index corner = cell.begin; corner < cell.end; ++corner) {
      paths.vertices.push_back(
          {features.PlaceOf(features.corners[corner]), static_cast<double>(corner)});
    }
    paths.End(cell.cell, 1);
  }
  return paths;
}

void MapTransfer::Reproject(Paths& paths) const {
  if (!reprojection) {
    return;
  }
  const auto count = static_cast<Index>(paths.vertices.size());
  const Reprojection patched =
      PatchedTransform(reprojection, paths.ExtentOf({0, count}), count, tolerance);
  constexpr Index cost = 100;
  ParallelFor(count, cost, {ThreadCount(), {}}, [&]() -> Worker {
    return [&, transform = patched()](Index begin, Index end) {
      std::vector<Point2> places;
      for (Index index = begin; index < end; ++index) {
        places.push_back(paths.vertices[index].place);
      }
      transform(places);
      for (Index index = begin; index < end; ++index) {
        paths.vertices[index].place = places[index - begin];
      }
    };
  });
}

Paths MapTransfer::Corners(const std::vector<Paths::Path>& cells) const {
  Paths paths = PathsOf(cells);
  for (PathVertex& vertex : paths.vertices) {
    if (reprojection && ownWindow.clips &&
        !ownWindow.Holds(
            {vertex.place[0] + ownWindow.ShiftFor(vertex.place[0]), vertex.place[1]})) {
      vertex.place = {Missing, Missing};
    }
  }
  Reproject(paths);
  for (PathVertex& vertex : paths.vertices) {
    vertex.place[0] += window.ShiftFor(vertex.place[0]);
  }
  return paths;
}

Paths MapTransfer::Lines(const std::vector<Paths::Path>& cells) const {
  Paths paths = PathsOf(cells);
  // An outline may have one long edge, where a track would rather have crossed the date line.
  UnwrapLongitudes(paths, ownWindow.turn, ownWindow.turn * (features.rings.empty() ? 0.5 : 0.97));
  paths = CutLines(paths, ownWindow, &ground);
  if (!reprojection) {
    return paths;
  }
  Reproject(paths);
  UnwrapLongitudes(paths, window.turn, window.turn / 2);
  return CutLines(paths, window);
}

Paths MapTransfer::Rings(const std::vector<Paths::Path>& cells) const {
  Paths paths = PathsOf(cells);
  UnwrapLongitudes(paths, ownWindow.turn, ownWindow.turn * 0.97);
  if (reprojection) {
    paths = CutRings(paths, ownWindow);
    Reproject(paths);
    UnwrapLongitudes(paths, window.turn, window.turn / 2);
  }
  return CutRings(paths, {window.extent, {Infinity, Infinity}, window.turn, window.clips});
}

std::string MapTransfer::DescribeExtents() const {
  std::string text = "The input covers " + DescribeExtent(extent) + ", and the terrain " +
                     DescribeExtent(window.extent);
  if (reprojection && ownWindow.clips) {
    text += " (within " + DescribeExtent(ownWindow.extent) + " of the input's CRS)";
  }
  return text;
}

} // namespace hillshade
