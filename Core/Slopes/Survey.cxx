#include "Core/Slopes/Survey.h"

#include "Core/Base/Ranges.h"
#include "Core/Mesh/MeshShape.h"

#include <cstring>
#include <sstream>

namespace hillshade {
namespace {

/// No real ground has this mean slope. Finding it means that x and y are degrees, not lengths.
constexpr double ImpossibleSlope = 50;

/// The extent, shape and georeference of pieces. Include combines those of several ranks.
struct Footprint {
  double pieces = 0;
  Georeference declared;
  std::array<Interval, 2> gridReach;
  std::array<Interval, 2> gridMap;
  MeshShape meshShape;

  void Include(const Footprint& other) {
    declared = pieces > 0 ? declared : other.declared;
    pieces += other.pieces;
    for (int axis = 0; axis < 2; ++axis) {
      gridReach[axis].Include(other.gridReach[axis]);
      gridMap[axis].Include(other.gridMap[axis]);
    }
    meshShape.Include(other.meshShape);
  }
};

void IncludeCorners(const Grid& grid, std::array<Interval, 2>& map) {
  for (const Index j : {Index{0}, grid.rows.Size() - 1}) {
    for (const Index i : {Index{0}, grid.columns.Size() - 1}) {
      map[0].Include(grid.Position(i, j)[0]);
      map[1].Include(grid.Position(i, j)[1]);
    }
  }
}

Footprint FootprintOf(const Pieces& pieces, const Gather& gather) {
  Footprint mine;
  mine.pieces = static_cast<double>(pieces.grids.size() + pieces.meshes.size());
  mine.declared = pieces.declared;
  for (const Grid* grid : pieces.lattice ? std::vector{pieces.lattice} : pieces.grids) {
    const auto reach = ReachOf(*grid);
    mine.gridReach[0].Include(reach[0]);
    mine.gridReach[1].Include(reach[1]);
    IncludeCorners(*grid, mine.gridMap);
  }
  for (const Mesh* mesh : pieces.meshes) {
    mine.meshShape.Include(MeshShape(*mesh, pieces.declared.ellipsoid));
  }
  Footprint all;
  for (const Footprint& outline : GatherRecords<Footprint>({mine}, gather)) {
    all.Include(outline);
  }
  return all;
}

std::uint64_t HashOf(const Point3& point) {
  std::uint64_t hash = 0;
  for (const double coordinate : point) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &coordinate, sizeof bits);
    hash = (hash ^ bits ^ (bits >> 32U)) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 29U;
  }
  return hash * 0xBF58476D1CE4E5B9U;
}

/// Chooses nodes by their position alone, so that the cut into pieces does not matter.
void SampleMesh(const Mesh& mesh, const MeshSlopes& slopes, const MeshFrame& frame, double allNodes,
                std::vector<SlopeSample>& samples) {
  constexpr double wanted = 16384;
  const double share = std::exp2(std::floor(std::log2(2 * wanted / allNodes)));
  for (Index id = 0; id < mesh.size; ++id) {
    const Point3 point = mesh.Point(id);
    const double lot = static_cast<double>(HashOf(point) >> 11U) * 0x1p-53;
    if (lot < share && !std::isnan(slopes.east[id])) {
      samples.push_back(
          {-1 - lot, point[frame.NorthAxis()], Missing, slopes.east[id], slopes.north[id]});
    }
  }
}

void ScaleToGround(const Mesh& mesh, const Survey& survey, const MeshSlopes& slopes) {
  SlopeScale scale = survey.ground.ScaleAt(0);
  double scaledY = 0;
  for (Index id = 0; id < mesh.size; ++id) {
    const double y = survey.ground.VariesWithY() ? mesh.Point(id)[survey.frame.NorthAxis()] : 0;
    if (y != scaledY) {
      scaledY = y;
      scale = survey.ground.ScaleAt(y);
    }
    slopes.east[id] *= static_cast<float>(scale.east);
    slopes.north[id] *= static_cast<float>(scale.north);
  }
}

void KeepOnePerKey(std::vector<SlopeSample>& samples) {
  std::stable_sort(samples.begin(), samples.end(),
                   [](const auto& a, const auto& b) { return a.key < b.key; });
  samples.erase(std::unique(samples.begin(), samples.end(),
                            [](const auto& a, const auto& b) { return a.key == b.key; }),
                samples.end());
}

bool FitsLatitude(const Interval& y) {
  constexpr double limit = 90.01;
  return y.low >= -limit && y.high <= limit;
}

Coordinates StatedCoordinates(const Georeference& declared, const GroundSettings& settings) {
  return settings.coordinates == Coordinates::Auto ? declared.coordinates : settings.coordinates;
}

Survey ConcludeSurvey(std::vector<SlopeSample> found, const std::array<Interval, 2>& map,
                      const Georeference& declared, const GroundSettings& settings) {
  const auto samples = std::make_shared<const std::vector<SlopeSample>>(std::move(found));
  const auto assuming = [&](Coordinates coordinates) {
    const Ground ground(coordinates, declared, settings);
    return Survey{ground, SummarizeSlopes(*samples, ground), {}, map, declared, samples};
  };
  const Coordinates stated = StatedCoordinates(declared, settings);
  if (stated == Coordinates::Geographic && !FitsLatitude(map[1])) {
    std::ostringstream text;
    text << "The coordinates are taken as Geographic, but y runs from " << map[1].low << " to "
         << map[1].high << ", which are not latitudes. Set Coordinates to Cartesian.";
    throw Error(text.str());
  }
  if (stated != Coordinates::Auto) {
    return assuming(stated);
  }
  const Survey cartesian = assuming(Coordinates::Cartesian);
  const bool fitsLongitude = map[0].low >= -360 && map[0].high <= 720 && map[0].Length() <= 370;
  return fitsLongitude && FitsLatitude(map[1]) && cartesian.slopes.mean > ImpossibleSlope
             ? assuming(Coordinates::Geographic)
             : cartesian;
}

/// Whether a lon/lat surface has its z in degrees too, as after a warp by 1 / 111,320. It then has
/// plausible slopes without any conversion, which z in metres would not.
bool RisesInDegrees(const Survey& survey, const Interval& z) {
  return survey.ground.IsGeographic() &&
         survey.slopes.mean / std::abs(survey.ground.Lift()) <= ImpossibleSlope &&
         z.Length() <= 10 * std::max(survey.map[0].Length(), survey.map[1].Length());
}

} // namespace

Survey PoolSurveys(const std::vector<Survey>& windows, Pooling pooling,
                   const GroundSettings& settings) {
  std::vector<SlopeSample> samples;
  for (const Survey& window : windows) {
    samples.insert(samples.end(), window.samples->begin(), window.samples->end());
  }
  if (pooling == Pooling::PartsOfOneGrid) {
    KeepOnePerKey(samples);
  }
  return ConcludeSurvey(std::move(samples), windows.front().map, windows.front().declared,
                        settings);
}

std::vector<double> HeightQuantiles(const Survey& survey, int count) {
  std::vector<double> heights;
  for (const SlopeSample& sample : *survey.samples) {
    heights.push_back(sample.height);
  }
  return QuantilesOf(std::move(heights), count);
}

std::vector<MeshSlopes> DifferentiatePieces(const Pieces& pieces, const MeshFrame& frame,
                                            const Ground& ground, Gradient gradient) {
  const auto slopesOf = [&](const Mesh& mesh) {
    return DifferentiateMesh(mesh, frame, ground, gradient);
  };
  std::vector<MeshSlopes> slopes(pieces.meshes.size());
  std::transform(pieces.meshes.begin(), pieces.meshes.end(), slopes.begin(),
                 [&](const Mesh* mesh) { return slopesOf(*mesh); });
  if (pieces.mend) {
    pieces.mend(slopes, slopesOf);
  }
  return slopes;
}

Survey SurveyTerrain(const Pieces& pieces, const GroundSettings& settings, const Gather& gather,
                     std::vector<MeshSlopes>& meshSlopes) {
  const Footprint outline = FootprintOf(pieces, gather);
  const MeshFrame frame = outline.meshShape.ChooseFrame(outline.declared, settings);
  Georeference declared = outline.declared;
  GroundSettings resolved = settings;
  if (frame.heightsFromPoints && !outline.meshShape.zIsValues) {
    declared.metersPerHeight = 0;
  }
  if (frame.globe) {
    resolved.coordinates = Coordinates::Geocentric;
    declared.metersPerUnit = frame.heightsFromPoints ? declared.metersPerUnit : 1;
  }
  const auto differentiate = [&](const Ground& ground) {
    meshSlopes = DifferentiatePieces(pieces, frame, ground, settings.gradient);
  };
  const Ground stated(StatedCoordinates(declared, resolved), declared, resolved);
  differentiate(stated);

  std::vector<SlopeSample> samples;
  for (const Grid* grid : pieces.grids) {
    SampleGrid(*grid, outline.gridReach, samples);
  }
  for (std::size_t index = 0; index < pieces.meshes.size(); ++index) {
    SampleMesh(*pieces.meshes[index], meshSlopes[index], frame, outline.meshShape.nodes, samples);
  }
  samples = GatherRecords(samples, gather);
  if (outline.pieces > 1 || outline.meshShape.nodes > 0) {
    KeepOnePerKey(samples);
  }

  auto map = outline.gridMap;
  map[0].Include(outline.meshShape.bounds[frame.EastAxis()]);
  map[1].Include(outline.meshShape.bounds[frame.NorthAxis()]);
  Survey survey = ConcludeSurvey(std::move(samples), map, declared, resolved);
  if (frame.heightsFromPoints && outline.meshShape.hasFaces && outline.gridMap[0].Empty() &&
      settings.heightUnit == HeightUnit::Auto && declared.metersPerHeight == 0 &&
      RisesInDegrees(survey, outline.meshShape.bounds[2])) {
    declared.metersPerHeight = survey.ground.metersPerHeight / survey.ground.Lift();
    survey = ConcludeSurvey(*survey.samples, map, declared, resolved);
    survey.heightsInDegrees = true;
  }
  survey.frame = frame;
  if (survey.ground.IsGeographic() && !stated.IsGeographic() && map[0].Length() > 180) {
    differentiate(survey.ground); // edges may cross the date line after all
  }
  for (std::size_t index = 0; index < pieces.meshes.size(); ++index) {
    ScaleToGround(*pieces.meshes[index], survey, meshSlopes[index]);
  }
  return survey;
}

} // namespace hillshade
