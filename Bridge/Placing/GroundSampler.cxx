#include "Bridge/Placing/GroundSampler.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/MapAxes.h"
#include "Bridge/Pipeline/LevelSource.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Core/Ranks/AllToAll.h"

#include <cpl_string.h>
#include <vtkAlgorithm.h>
#include <vtkImageData.h>

#include <map>

namespace hillshade {
namespace {

/// A grid that circles the globe reaches to the middle of its closing cell.
MapExtent ExtentOfGrid(const Grid& grid, double shareOfGaps) {
  MapExtent extent;
  const auto endsOf = [&](const Axis& axis) {
    const Index last = axis.Size() - 1;
    const bool repeats = axis.After(last).node > 0 && axis.After(last).node < last;
    const double share = repeats ? 0 : shareOfGaps;
    return Point2{axis[0] - share * axis.Before(0).step,
                  axis[last] + share * axis.After(last).step};
  };
  for (const double column : endsOf(grid.columns)) {
    for (const double row : endsOf(grid.rows)) {
      const Point2 corner = grid.PositionAlong({column, row});
      extent[0].Include(corner[0]);
      extent[1].Include(corner[1]);
    }
  }
  return extent;
}

Point2 CellOfGrid(const Grid& grid) {
  const auto stepOf = [](const Axis& axis) {
    double least = std::abs(axis.MeanStep());
    for (Index node = 1; node < axis.Size() && !axis.IsEven(); ++node) {
      least = std::min(least, std::abs(axis[node] - axis[node - 1]));
    }
    return std::max(least, std::abs(axis.MeanStep()) / 8);
  };
  const Point2 steps = {stepOf(grid.columns), stepOf(grid.rows)};
  const auto along = [&](int axis) {
    return std::hypot(steps[0] * grid.alongRow[axis], steps[1] * grid.alongColumn[axis]);
  };
  return {along(0), along(1)};
}

void IncludeWindow(MapWindow& window, const MapExtent& extent, const Point2& cell) {
  for (int axis = 0; axis < 2; ++axis) {
    window.extent[axis].Include(extent[axis]);
    window.cell[axis] = std::min(window.cell[axis], cell[axis]);
  }
}

MapMesh MapMeshOf(const Part& part, const Survey& survey, double turn) {
  const Mesh& mesh = part.block.mesh;
  MapMesh result = {std::vector<Point3>(mesh.size), {}, turn};
  for (Index node = 0; node < mesh.size; ++node) {
    result.nodes[node] = mesh.Point(node);
    result.nodes[node][2] = HeightOf(mesh, part.slopes, survey.frame, node);
  }
  result.forEachFace = [faces = FacesOf(mesh, &part.slopes)](const FaceVisitor& visit) {
    ForEachFace(faces, visit);
  };
  return result;
}

} // namespace

std::string DescribeExtent(const MapExtent& extent) {
  return CPLSPrintf("x %.8g to %.8g, y %.8g to %.8g", extent[0].low, extent[0].high, extent[1].low,
                    extent[1].high);
}

TerrainMap TerrainMap::Of(const Terrain& terrain) {
  const Survey& survey = terrain.GetSurvey();
  const Block* block = terrain.Parts().empty() ? nullptr : &terrain.Parts().front().block;
  if (!OnAnyRank(block != nullptr)) {
    throw Error("The terrain has no points.");
  }
  if (survey.frame.globe) {
    throw Error("The terrain is a sphere of points. Open it as a map, with the Terrain Reader, and "
                "set its display's HillshadeGeometry to Globe.");
  }
  if (OnAnyRank(MapAxes::Of(terrain).IsSection())) {
    throw Error("The terrain stands upright. Choose a horizontal map.");
  }
  if (survey.regions.size() > 1) {
    throw Error("The terrain's blocks differ in their CRS. Choose one with Extract Block.");
  }
  TerrainMap map;
  map.ground = survey.ground;
  map.crs = CrsOf(block, map.ground.IsGeographic());
  map.window.turn = map.ground.IsGeographic() ? 360 / map.ground.degreesPerUnit : 0;
  map.hasOwnShape = survey.frame.heightsFromPoints;
  Interval level;
  if (block) {
    level.Include(block->grid                      ? block->orientation.level
                  : survey.frame.heightsFromPoints ? 0
                                                   : block->nodes->GetCenter()[2]);
  }
  map.level = Union(level, GatherFromRanks).low;
  const bool declaresDepths = block && block->holdsDepths && !survey.frame.heightsFromPoints;
  map.sign = OnAnyRank(declaresDepths) || map.ground.metersPerHeight < 0 ? -1 : 1;
  map.array = FirstText(block ? block->elevation.name : "");
  map.unit = FirstText(block ? FieldText(block->source, names::UnitsOf(map.array)) : "");
  if (map.unit.empty() && (map.ground.projection || map.ground.IsGeographic())) {
    for (const char* unit : {"m", "km", "ft", "US survey foot"}) {
      map.unit = std::abs(std::abs(map.ground.metersPerHeight) / MetersIn(unit) - 1) < 1e-9
                     ? unit
                     : map.unit;
    }
  }
  return map;
}

void GroundSampler::Request() {
  const Upstream input(owner, port);
  isLarge = !OnAnyRank(!input.Levels());
  input.Request(isLarge ? Box() : input.Whole());
}

void GroundSampler::Prepare(InputSelection selection) {
  selection.notes = notes = ReaderNotes::Above(owner, notes, port);
  const Upstream input(owner, port);
  const auto file = isLarge ? input.Levels() : nullptr;
  const Alone alone(isLarge);
  if (file) {
    input.Request(input.Whole()); // for whoever updates the reader next
    Upstream(owner->GetInputAlgorithm(port, 0)).RequestWhole();
  }
  const Execution execution = {ThreadCount(), [this](double done) {
                                 owner->UpdateProgress(done);
                                 return !owner->GetAbortExecute();
                               }};
  vtkDataObject* data = file ? file->Overview(execution) : owner->GetInputDataObject(port, 0);
  if (terrain && terrain->Matches(data, selection)) {
    return;
  }
  meshes.clear();
  terrain.reset();
  levels = file ? std::make_shared<LevelSource>(file, selection, nullptr, execution) : nullptr;
  const auto prepared = levels ? std::shared_ptr<const Terrain>(levels, &levels->Overview())
                               : std::make_shared<Terrain>(data, selection);
  map = TerrainMap::Of(*prepared);
  terrain = prepared;
  PrepareParts();
}

void GroundSampler::PrepareParts() {
  MapWindow mine;
  MapWindow reach;
  for (const Part& part : terrain->Parts()) {
    if (part.block.grid) {
      const Grid& grid = levels ? *levels->Lattice() : part.surface.grid;
      IncludeWindow(mine, ExtentOfGrid(grid, 0.5), CellOfGrid(grid));
      IncludeWindow(reach, ExtentOfGrid(grid, 1), {});
      continue;
    }
    const MapMesh& mesh =
        meshes.emplace_back(MapMeshOf(part, terrain->GetSurvey(), map.window.turn));
    MapExtent extent;
    for (const Point3& node : mesh.nodes) {
      extent[0].Include(node[0]);
      extent[1].Include(std::isnan(node[0]) ? node[0] : node[1]);
    }
    constexpr double mostCells = 16384;
    const Point2 cell = mesh.CellSize();
    const auto sizeAlong = [&](int axis) {
      return std::clamp(cell[axis], extent[axis].Length() / mostCells, extent[axis].Length());
    };
    if (!extent[0].Empty()) {
      IncludeWindow(mine, extent, {sizeAlong(0), sizeAlong(1)});
      IncludeWindow(reach, extent, {});
    }
  }
  shares = GatherRecords<MapWindow>({reach}, GatherFromRanks);
  for (const MapWindow& share : GatherRecords<MapWindow>({mine}, GatherFromRanks)) {
    IncludeWindow(map.window, share.extent, share.cell);
  }
  if (!(map.window.extent[0].Length() * map.window.extent[1].Length() > 0)) {
    terrain.reset();
    throw Error("The terrain covers no area.");
  }
}

std::vector<double> GroundSampler::HeightsAt(const std::vector<Point2>& places,
                                             double cellsApart) const {
  std::vector<double> heights(places.size(), Missing);
  if (levels) {
    OnAllRanks([&] {
      const Alone alone(true);
      SampleLevel(std::clamp(std::ilogb(cellsApart), 0, levels->TopLevel()), places,
                  heights.data());
    });
  } else if (RankCount() > 1) {
    SampleRanks(places, heights.data());
  } else {
    SampleOwn(places, heights.data());
  }
  if (map.sign < 0) {
    std::transform(heights.begin(), heights.end(), heights.begin(), std::negate<>());
  }
  return heights;
}

void GroundSampler::SampleOwn(const std::vector<Point2>& places, double* heights) const {
  for (const Part& part : terrain->Parts()) {
    if (part.block.grid) {
      SampleHeights(part.surface.grid, places, heights, {ThreadCount(), {}});
    }
  }
  for (const MapMesh& mesh : meshes) {
    SampleHeights(mesh, places, heights);
  }
}

void GroundSampler::SampleRanks(const std::vector<Point2>& places, double* heights) const {
  Messages<Point2> questions;
  Messages<std::size_t> asked;
  for (int rank = 0; rank < RankCount(); ++rank) {
    for (std::size_t index = 0; index < places.size(); ++index) {
      if (shares[rank].Holds(places[index])) {
        questions[rank].push_back(places[index]);
        asked[rank].push_back(index);
      }
    }
  }
  Messages<double> answers;
  for (const auto& [rank, theirs] : AllToAll(std::move(questions), Ranks())) {
    answers[rank].assign(theirs.size(), Missing);
    SampleOwn(theirs, answers[rank].data());
  }
  for (const auto& [rank, found] : AllToAll(std::move(answers), Ranks())) {
    for (std::size_t index = 0; index < found.size(); ++index) {
      double& height = heights[asked[rank][index]];
      height = std::fmax(height, found[index]);
    }
  }
}

/// Reads only the windows that hold places, one at a time.
void GroundSampler::SampleLevel(int level, const std::vector<Point2>& places,
                                double* heights) const {
  const Grid& whole = *levels->Lattice();
  const LevelShape shape = levels->ShapeOf(level);
  std::vector<Point2> nodes(places.size());
  std::map<std::array<Index, 2>, std::vector<std::size_t>> byWindow;
  for (std::size_t index = 0; index < places.size(); ++index) {
    const Point2 along =
        whole.AlongAxes({places[index][0] - whole.origin[0], places[index][1] - whole.origin[1]});
    if (std::isnan(SpanAt(whole.columns, along[0]).share + SpanAt(whole.rows, along[1]).share)) {
      continue;
    }
    for (int axis = 0; axis < 2; ++axis) {
      // A coarse level's nodes stop short of the edge.
      const double node = along[axis] / (axis == 0 ? whole.columns : whole.rows).MeanStep();
      nodes[index][axis] =
          std::clamp(shape.From(axis, node), 0.0, static_cast<double>(shape.nodes[axis].Last()));
    }
    constexpr double side = 512;
    byWindow[{static_cast<Index>(nodes[index][1] / side),
              static_cast<Index>(nodes[index][0] / side)}]
        .push_back(index);
  }
  double done = 0;
  for (const auto& [key, members] : byWindow) {
    Box box = {};
    for (const std::size_t index : members) {
      box = box | Box{{0, 1}, {0, 1}}.Moved(static_cast<Index>(nodes[index][0]),
                                            static_cast<Index>(nodes[index][1]));
    }
    const bool isOverview = level == levels->TopLevel();
    box = isOverview ? shape.nodes : box.Grown(1) & shape.nodes;
    const auto window = isOverview ? nullptr : levels->Window(level, box);
    const Field& values = (isOverview ? *terrain : *window).Parts().front().block.grid->heights;
    for (const std::size_t index : members) {
      const auto spanOn = [&](int axis) {
        const double node = nodes[index][axis] - static_cast<double>(box[axis].begin);
        const auto first = static_cast<Index>(node);
        return AxisSpan{first, first + 1, node - static_cast<double>(first)};
      };
      heights[index] =
          Bilinear(spanOn(0), spanOn(1), [&](Index i, Index j) { return values.At(i, j); });
    }
    owner->UpdateProgress(++done / static_cast<double>(byWindow.size()));
    if (owner->GetAbortExecute()) {
      throw Error("Reading the terrain was aborted.");
    }
  }
}

} // namespace hillshade
