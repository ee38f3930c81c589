#include "Bridge/Shade/Daylight.h"

#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Core/Daylight/Landscape.h"

namespace hillshade {
namespace {

Ground GroundOf(const HeightSource& source, std::size_t region) {
  return GroundOfRaster(source.GetSurvey().grounds[region], source.GetSurvey().frame);
}

/// About as many as a region has along x and y; nothing if it has no area or no heights.
std::optional<Point2> NodesAlongMap(HeightSource& source, const Terrain* terrain,
                                    std::size_t region) {
  const Ground ground = GroundOf(source, region);
  const MapExtent& map = ground.map;
  if (source.HeightRange().Empty() || !(map[0].Length() > 0 && map[1].Length() > 0)) {
    return std::nullopt;
  }
  const std::optional<Grid>& whole = source.Lattice();
  if (whole || terrain->GetMosaic()) {
    const Grid& grid = whole ? *whole : terrain->GetMosaic()->Lattice();
    const auto along = [&](int axis) {
      return std::abs(grid.alongRow[axis]) * static_cast<double>(grid.columns.Size()) +
             std::abs(grid.alongColumn[axis]) * static_cast<double>(grid.rows.Size());
    };
    return Point2{along(0), along(1)};
  }
  Index mine = 0;
  for (const Part& part : terrain->Parts()) {
    mine += part.region == region ? part.block.Size() : 0;
  }
  // Rounded, so that nodes which ranks share seldom change it.
  const double side =
      std::exp2(std::round(std::log2(std::max<Index>(256, Total(mine, GatherFromRanks)))) / 2);
  const Point2 size = ground.ScaleAt(map[1].Middle()).OnGround({map[0].Length(), map[1].Length()});
  const double aspect = std::sqrt(std::clamp(std::abs(size[0] / size[1]), 1 / 64.0, 64.0));
  return Point2{side * aspect, side / aspect};
}

std::shared_ptr<Landscape> SampleLandscape(HeightSource& source, const Terrain* terrain,
                                           std::size_t region) {
  const std::optional<Point2> nodes = NodesAlongMap(source, terrain, region);
  if (!nodes) {
    return nullptr;
  }
  const Ground ground = GroundOf(source, region);
  CoarseGround coarse(ground.map, *nodes, source.HeightRange());
  source.ForEachWindowWithHalo(std::nullopt, 0, [&](const Terrain& window, const Box& own) {
    OnAllRanks([&] {
      for (const Occluder& piece : window.OccludersIn(region)) {
        coarse.Add(piece, own, source.GetSurvey().frame, ground.IsGeographic());
      }
    });
  });
  coarse.Pool(Ranks());
  return std::make_shared<Landscape>(std::move(coarse), ground);
}

Landscape* LandscapeOf(HeightSource& source, const Terrain* terrain, std::size_t region) {
  std::any& kept = source.Kept("landscape " + std::to_string(region));
  if (!kept.has_value()) {
    kept = SampleLandscape(source, terrain, region);
  }
  return std::any_cast<std::shared_ptr<Landscape>>(kept).get();
}

} // namespace

std::vector<Measure> MeasuresOfDaylight(const PlacedLight& placed, HeightSource& source,
                                        const Terrain* terrain) {
  const double coarseness =
      CoarseGround::CoarsenessFor(NodesAlongMap(source, terrain, 0).value_or(Point2{}));
  // Above 2048 by 2048 nodes, each sweep for shadows takes as long as a frame.
  const bool isLarge = coarseness > 4;
  std::vector<Measure> measures = {
      MeasureHiddenSky({HorizonSearch().directions, NearSky, placed.settings.verticalExaggeration},
                       &HorizonMeans::skyLight)};
  // What is read by levels costs no more than the screen shows, and needs no draft.
  if (!(placed.settings.draft && !source.Lattice() && coarseness > 2.5)) {
    measures.push_back(MeasureShadow(placed, isLarge ? 3 : 5));
  }
  return measures;
}

void SampleSurroundings(HeightSource& source) {
  LandscapeOf(source, nullptr, 0);
}

std::vector<std::shared_ptr<const LightField>>
SurroundingsOf(const Terrain& terrain, const PlacedLight& placed, const Light& common) {
  std::vector<std::shared_ptr<const LightField>> fields;
  for (std::size_t region = 0; region < placed.suns.size(); ++region) {
    Landscape* landscape = LandscapeOf(terrain.Source(), &terrain, region);
    Light light = common;
    light.suns = placed.eachNodeHasItsOwn ? placed.suns[region] : nullptr;
    Sunlight sun = SunlightOf(light.settings);
    sun.suns = placed.suns[region];
    OnAllRanks([&] {
      fields.push_back(landscape ? landscape->FieldFor(light, sun, ThreadCount()) : nullptr);
    });
  }
  return fields;
}

} // namespace hillshade
