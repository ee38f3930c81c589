#include "Core/Slopes/Survey.h"

#include "Core/Base/Parallel.h"
#include "Core/Base/Ranges.h"
#include "Core/Clouds/BoundingSphere.h"
#include "Core/Geo/MapProjection.h"

#include <cstring>
#include <mutex>
#include <sstream>

namespace hillshade {
namespace {

std::vector<Region> RegionsOf(const Pieces& pieces, const Gather& gather) {
  std::vector<Region> mine;
  auto declared = pieces.declared.begin();
  const auto next = [&]() -> Region& {
    mine.push_back({*declared++, {}});
    mine.back().footprint.pieces = 1;
    return mine.back();
  };
  for (const Grid* grid : pieces.grids) {
    next().footprint.Include(pieces.lattice ? *pieces.lattice : *grid);
  }
  for (const Mesh* mesh : pieces.meshes) {
    Region& region = next();
    region.footprint.meshShape =
        MeshShape(*mesh, region.declared.georeference.ellipsoid, pieces.threads);
  }
  return GatherRegions(mine, gather);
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

/// Chooses nodes by their position alone, so that the cut into pieces does not matter. A ghost
/// may lack neighbours, so its owner speaks for it. A cloud's chosen points also go to `ofClouds`.
void SampleMesh(const Mesh& mesh, const MeshSlopes& slopes, const MeshFrame& frame, double allNodes,
                int threads, std::vector<SlopeSample>& samples, std::vector<Point3>& ofClouds) {
  constexpr double wanted = 16384;
  const double share = std::exp2(std::floor(std::log2(2 * wanted / allNodes)));
  const auto lotOf = [](const Point3& point) {
    return static_cast<double>(static_cast<Index>(HashOf(point) >> 11U)) * 0x1p-53;
  };
  std::vector<Index> chosen;
  std::mutex turn;
  const auto choose = [&](Index begin, Index end) {
    for (Index id = begin; id < end; ++id) {
      if (lotOf(mesh.Point(id)) < share && !mesh.IsGhost(id) &&
          !std::isnan(HeightOf(mesh, slopes, frame, id))) {
        const std::lock_guard lock(turn);
        chosen.push_back(id);
      }
    }
  };
  ParallelFor(mesh.size, 1, {threads, {}}, [&] { return Worker(choose); });
  std::sort(chosen.begin(), chosen.end());
  for (const Index id : chosen) {
    const Point3 point = mesh.Point(id);
    // A lattice's heights tell, as a grid's do, whether its sea is at 0.
    const double height = mesh.columns > 0 && mesh.values ? mesh.values.At(id) : Missing;
    const bool level = mesh.IsCloud();
    samples.push_back({-1 - lotOf(point), frame.PlaceOf(point), height, level ? 0 : slopes.east[id],
                       level ? 0 : slopes.north[id]});
    if (mesh.IsCloud()) {
      ofClouds.push_back(point);
    }
  }
}

void ScaleToGround(const Mesh& mesh, const MeshFrame& frame, const Ground& ground, int threads,
                   const MeshSlopes& slopes) {
  const bool variesWithX = ground.VariesWithX();
  const bool varies = variesWithX || ground.VariesWithY();
  const auto scaleRun = [&](Index begin, Index end) {
    SlopeScale scale = ground.ScaleAt(0);
    double scaledY = 0;
    for (Index id = begin; id < end; ++id) {
      const Point2 place = varies ? frame.PlaceOf(mesh.Point(id)) : Point2{};
      if (place[1] != scaledY || variesWithX) {
        scaledY = place[1];
        scale = ground.ScaleAt(place);
      }
      slopes.east[id] = slopes.east[id] * static_cast<float>(scale.east) +
                        slopes.north[id] * static_cast<float>(scale.shear);
      slopes.north[id] *= static_cast<float>(scale.north);
    }
  };
  ParallelFor(mesh.IsCloud() ? 0 : mesh.size, 1, {threads, {}}, [&] { return Worker(scaleRun); });
}

void KeepOnePerKey(std::vector<SlopeSample>& samples) {
  std::stable_sort(samples.begin(), samples.end(), [](const auto& a, const auto& b) {
    return std::tie(a.region, a.key) < std::tie(b.region, b.key);
  });
  samples.erase(std::unique(samples.begin(), samples.end(),
                            [](const auto& a, const auto& b) {
                              return a.region == b.region && a.key == b.key;
                            }),
                samples.end());
}

Coordinates StatedCoordinates(const Georeference& declared, const GroundSettings& settings) {
  return settings.coordinates == Coordinates::Auto ? declared.coordinates : settings.coordinates;
}

/// A cloud has no slopes to tell degrees by, and no extent unless a sample of it is in degrees.
void PlaceCloud(const std::vector<Point3>& sample, const GroundSettings& settings, Region& region) {
  Mesh cloud;
  cloud.size = static_cast<Index>(sample.size());
  cloud.points.data = sample.data();
  cloud.points.type = ValueType::Double;
  cloud.points.components = 3;
  const Coordinates stated = StatedCoordinates(region.declared.georeference, settings);
  if (sample.empty() || (stated != Coordinates::Geographic && stated != Coordinates::Auto)) {
    return;
  }
  const clouds::Bounds bounds = clouds::BoundsWithoutStrays({cloud}, {});
  if (stated == Coordinates::Auto ? CloudLooksLikeDegrees(bounds)
                                  : CouldBeDegrees({bounds[0], bounds[1]})) {
    region.declared.georeference.coordinates = Coordinates::Geographic;
    region.footprint.meshShape.bounds = bounds;
  }
}

Ground GroundOf(const Region& region, Coordinates coordinates, const MeshFrame& frame,
                const GroundSettings& settings) {
  Ground ground(coordinates, region.declared.georeference, settings);
  ground.Locate(frame.upAxis == 2 ? MapProjection::Of(region.declared.crs) : nullptr,
                region.footprint.Map(frame), settings.coordinates == Coordinates::Auto);
  const Interval& y = ground.map[1];
  if (ground.IsGeographic() && std::max(-y.low, y.high) * ground.degreesPerUnit > 90.01) {
    std::ostringstream text;
    text << "The coordinates are taken as Geographic, but y runs from " << y.low << " to " << y.high
         << ", which are not latitudes. Set Coordinates to Cartesian.";
    throw Error(text.str());
  }
  return ground;
}

/// With x and y as lengths.
double MeanSlopeOf(const Survey& survey, std::size_t region) {
  std::vector<SlopeSample> own;
  std::copy_if(survey.samples->begin(), survey.samples->end(), std::back_inserter(own),
               [&](const SlopeSample& sample) { return sample.region == region; });
  return SummarizeSlopes(own, survey.grounds).mean;
}

Survey ConcludeSurvey(std::vector<SlopeSample> samples, const std::vector<Region>& regions,
                      const MeshFrame& frame, const GroundSettings& settings) {
  Survey survey;
  survey.frame = frame;
  survey.regions = regions;
  survey.declared = regions.front().declared.georeference;
  survey.samples = std::make_shared<const std::vector<SlopeSample>>(std::move(samples));
  for (const Region& region : regions) {
    const MapExtent map = region.footprint.Map(frame);
    survey.map[0].Include(map[0]);
    survey.map[1].Include(map[1]);
    const Coordinates stated = StatedCoordinates(region.declared.georeference, settings);
    const bool undeclared = stated == Coordinates::Auto;
    survey.grounds.push_back(
        GroundOf(region, undeclared ? Coordinates::Cartesian : stated, frame, settings));
    if (undeclared && CouldBeDegrees(map) &&
        LookLikeDegrees(region, frame, MeanSlopeOf(survey, survey.grounds.size() - 1))) {
      survey.grounds.back() = GroundOf(region, Coordinates::Geographic, frame, settings);
    }
  }
  survey.ground = survey.grounds.front();
  survey.slopes = SummarizeSlopes(*survey.samples, survey.grounds);
  return survey;
}

/// Each mesh on the ground of its region.
std::vector<MeshSlopes> DifferentiateOn(const Pieces& pieces, const std::vector<Region>& regions,
                                        const std::vector<Ground>& grounds, const MeshFrame& frame,
                                        Gradient gradient) {
  std::vector<MeshSlopes> slopes;
  auto declared = pieces.declared.begin() + static_cast<Index>(pieces.grids.size());
  for (const Mesh* mesh : pieces.meshes) {
    slopes.push_back(DifferentiateMesh(*mesh, frame, grounds[RegionOf(*declared++, regions)],
                                       gradient, pieces.threads));
  }
  if (pieces.mend) {
    pieces.mend(slopes, [&](const Mesh& seam) {
      return DifferentiateMesh(seam, frame, grounds.front(), gradient);
    });
  }
  return slopes;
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
  return ConcludeSurvey(std::move(samples), windows.front().regions, windows.front().frame,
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
  return DifferentiateOn(pieces, {}, {ground}, frame, gradient);
}

Survey SurveyTerrain(const Pieces& pieces, const GroundSettings& settings, const Gather& gather,
                     std::vector<MeshSlopes>& meshSlopes) {
  std::vector<Region> regions = RegionsOf(pieces, gather);
  Footprint outline;
  for (const Region& region : regions) {
    outline.Include(region.footprint);
  }
  Georeference& declared = regions.front().declared.georeference;
  const MeshFrame frame = outline.meshShape.ChooseFrame(declared, settings);
  GroundSettings resolved = settings;
  resolved.coordinates = frame.globe ? Coordinates::Geocentric : settings.coordinates;
  // The pieces are known by what they declared, so those stay as they were.
  const std::vector<Region> asDeclared = regions;
  std::vector<Ground> stated;
  for (Region& region : regions) {
    Georeference& own = region.declared.georeference;
    const MeshShape& shape = region.footprint.meshShape;
    own.metersPerHeight = frame.heightsFromPoints && !shape.zIsValues ? 0 : own.metersPerHeight;
    own.metersPerUnit = frame.globe && !frame.heightsFromPoints ? 1 : own.metersPerUnit;
    stated.emplace_back(StatedCoordinates(own, resolved), own, resolved);
  }
  meshSlopes = DifferentiateOn(pieces, asDeclared, stated, frame, settings.gradient);

  std::vector<SlopeSample> samples;
  std::vector<Point3> ofClouds;
  for (std::size_t piece = 0; piece < pieces.declared.size(); ++piece) {
    const std::size_t region = RegionOf(pieces.declared[piece], asDeclared);
    const auto before = static_cast<Index>(samples.size());
    if (piece < pieces.grids.size()) {
      SampleGrid(*pieces.grids[piece], regions[region].footprint.gridReach, samples);
    } else {
      const std::size_t mesh = piece - pieces.grids.size();
      SampleMesh(*pieces.meshes[mesh], meshSlopes[mesh], frame, outline.meshShape.nodes,
                 pieces.threads, samples, ofClouds);
    }
    std::for_each(samples.begin() + before, samples.end(),
                  [&](SlopeSample& sample) { sample.region = region; });
  }
  samples = GatherRecords(samples, gather);
  if (outline.pieces > 1 || outline.meshShape.nodes > 0) {
    KeepOnePerKey(samples);
  }
  if (regions.size() == 1 && outline.Map(frame)[0].Empty()) {
    PlaceCloud(GatherRecords(ofClouds, gather), resolved, regions.front());
  }

  Survey survey = ConcludeSurvey(std::move(samples), regions, frame, resolved);
  if (frame.heightsFromPoints && outline.meshShape.hasFaces && outline.gridMap[0].Empty() &&
      settings.heightUnit == HeightUnit::Auto && declared.metersPerHeight == 0 &&
      RisesInDegrees(survey, outline.meshShape.bounds[2])) {
    declared.metersPerHeight = survey.ground.metersPerHeight / survey.ground.Lift();
    survey = ConcludeSurvey(*survey.samples, regions, frame, resolved);
    survey.heightsInDegrees = true;
  }
  survey.regions = asDeclared;
  for (std::size_t region = 0; region < regions.size(); ++region) {
    const Ground& ground = survey.grounds[region];
    if (ground.IsGeographic() && !stated[region].IsGeographic() && ground.map[0].Length() > 180) {
      // Edges may cross the date line after all.
      meshSlopes = DifferentiateOn(pieces, asDeclared, survey.grounds, frame, settings.gradient);
      break;
    }
  }
  for (std::size_t mesh = 0; mesh < pieces.meshes.size(); ++mesh) {
    const std::size_t region = RegionOf(pieces.declared[pieces.grids.size() + mesh], asDeclared);
    ScaleToGround(*pieces.meshes[mesh], frame, survey.grounds[region], pieces.threads,
                  meshSlopes[mesh]);
  }
  return survey;
}

} // namespace hillshade
