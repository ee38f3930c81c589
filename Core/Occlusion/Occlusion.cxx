#include "Core/Occlusion/Occlusion.h"

#include "Core/Base/Ranges.h"
#include "Core/Occlusion/LocalSun.h"
#include "Core/Occlusion/NearHorizons.h"
#include "Core/Tracing/TracedSurface.h"

namespace hillshade {
namespace {

/// Allows a tenth of a step, because single-precision longitudes are a few percent off.
bool IsNearlyEven(const Axis& axis) {
  for (Index node = 0; node < axis.Size(); ++node) {
    if (std::abs((axis[node] - axis[0]) / axis.MeanStep() - static_cast<double>(node)) > 0.1) {
      return false;
    }
  }
  return true;
}

/// The wanted means for pieces of those sizes. Collective.
struct HorizonBuffers {
  HorizonBuffers(const WantedMeans& wanted, const std::vector<Index>& sizes,
                 const Communicator& ranks)
      : means(sizes.size()) {
    ranks.together([&] {
      for (std::size_t piece = 0; piece < sizes.size(); ++piece) {
        for (const auto mean : wanted) {
          means[piece].*mean = memory.emplace_back(sizes[piece]).Data();
        }
      }
    });
  }

  std::vector<HorizonMeans> means;
  std::vector<Buffer<float>> memory;
};

} // namespace

Ground GroundOfRaster(Ground ground, const MeshFrame& frame) {
  if (frame.globe) {
    ground.coordinates = Coordinates::Geographic;
    ground.ellipsoid = {frame.radius * ground.metersPerUnit, 0};
  }
  return ground;
}

Occlusion::Occlusion(const std::vector<Occluder>& occluders, const std::optional<Mosaic>& known,
                     const Survey& survey, Interval heights, const Communicator& communicator,
                     int threads)
    : ranks(communicator) {
  for (const Occluder& occluder : occluders) {
    sizes.push_back(occluder.Size());
  }
  if (OnEveryRank(occluders.empty())) {
    return;
  }
  const Ground ground = GroundOfRaster(survey.ground, survey.frame);
  std::optional<Mosaic> mosaic = known;
  if (!mosaic || !IsNearlyEven(mosaic->AxisAlong(0)) || !IsNearlyEven(mosaic->AxisAlong(1))) {
    drawn = HeightRaster::Draw(occluders, survey.frame, ground.IsGeographic(), communicator);
    std::vector<const Grid*> grids;
    Interval mine;
    for (std::size_t index = 0; drawn && index < occluders.size(); ++index) {
      const Grid& grid = *grids.emplace_back(&drawn->rasters[index].GetGrid());
      mine.Include(FiniteRange(grid.heights, grid.columns.Size(), grid.rows.Size(), {threads, {}}));
    }
    mosaic = Mosaic::Of(grids, ground.IsGeographic(), communicator);
    heights = Union(mine, communicator.gather);
  }
  if (!mosaic) {
    drawn.reset();
    graded = {occluders, survey.frame, ground};
    return;
  }
  relief.emplace(*mosaic, ground, heights, survey.frame.globe ? Interval{-90, 90} : survey.map[1],
                 drawn.has_value());
}

bool Occlusion::OnEveryRank(bool mine) const {
  return Total(mine ? 0 : 1, ranks.gather) == 0;
}

const TracedSurface& Occlusion::Traced(double exaggeration, int threads) {
  const bool inverted = (exaggeration < 0) != (graded->ground.metersPerHeight < 0);
  if (!traced || traced->IsInverted() != inverted) {
    traced.reset();
    traced = std::make_shared<TracedSurface>(graded->occluders, graded->frame, graded->ground,
                                             inverted, ranks, threads);
  }
  return *traced;
}

bool Occlusion::Shadows(const Sunlight& sun, const std::vector<std::uint8_t*>& shadows,
                        const Execution& execution) {
  if (graded) {
    return OnEveryRank(
        Traced(sun.exaggeration, execution.threads).Shadows(sun, shadows, execution));
  }
  if (!drawn) {
    return !relief || OnEveryRank(CastShadows(*relief, sun, shadows, execution));
  }
  std::vector<Buffer<std::uint8_t>> cells;
  std::vector<std::uint8_t*> outputs;
  ranks.together([&] {
    for (const HeightRaster& raster : drawn->rasters) {
      outputs.push_back(cells.emplace_back(raster.Size()).Data());
    }
  });
  if (!OnEveryRank(CastShadows(*relief, sun, outputs, execution))) {
    return false;
  }
  // Sample slightly toward the sun, so that a node on a ridge is lit like its sunny side.
  constexpr double leanCells = 0.25;
  const LocalSun local(sun, relief->ground, relief->heights);
  const auto toward = [](double azimuth) -> Point2 {
    return {leanCells * std::sin(azimuth * RadiansPerDegree),
            leanCells * std::cos(azimuth * RadiansPerDegree)};
  };
  const auto lean = [&, common = toward(sun.azimuth)](const Point2& place) {
    return sun.suns ? toward(local.At(place).azimuth) : common;
  };
  for (std::size_t index = 0; index < cells.size(); ++index) {
    drawn->rasters[index].Sample(
        outputs[index], lean, sun.elevation < 0 ? 255 : 0, [&](Index node, double shadow) {
          const double level = sun.softness > 0 && shadow > 0 ? shadow + 0.5
                               : shadow > 127.5               ? 255
                                                              : 0;
          shadows[index][node] = static_cast<std::uint8_t>(level);
        });
  }
  return true;
}

bool Occlusion::Horizons(HorizonSearch search, const std::vector<HorizonMeans>& means,
                         const Execution& execution) {
  if (graded) {
    return OnEveryRank(
        Traced(search.exaggeration, execution.threads).Horizons(search, means, execution));
  }
  if (!drawn) {
    return !relief || OnEveryRank(FindHorizons(*relief, search, means, execution));
  }
  std::vector<Index> cellCounts;
  for (const HeightRaster& raster : drawn->rasters) {
    cellCounts.push_back(raster.Size());
  }
  const HorizonBuffers cells(WantedIn(means), cellCounts, ranks);
  const std::vector<HorizonMeans>& outputs = cells.means;
  search.radius *= drawn->cellsPerEdge;
  search.nearest *= drawn->cellsPerEdge;
  if (!OnEveryRank(FindHorizons(*relief, search, outputs, execution))) {
    return false;
  }
  for (std::size_t index = 0; index < means.size(); ++index) {
    const auto sample = [&](const float* from, double open, float* to) {
      if (to) {
        drawn->rasters[index].Sample(
            from, open, [to](Index node, double value) { to[node] = static_cast<float>(value); });
      }
    };
    sample(outputs[index].skyView, 1, means[index].skyView);
    sample(outputs[index].openness, 90, means[index].openness);
    sample(outputs[index].skyLight, 1, means[index].skyLight);
  }
  return true;
}

bool Occlusion::HorizonsInRuns(const HorizonSearch& search, const WantedMeans& wanted,
                               const StoreMeans& store, const Execution& execution) {
  if (relief && !drawn && IsNearSearch(*relief, search)) {
    return OnEveryRank(FindNearHorizons(*relief, search, wanted, store, execution));
  }
  const HorizonBuffers floats(wanted, sizes, ranks);
  if (!Horizons(search, floats.means, execution)) {
    return false;
  }
  for (std::size_t piece = 0; piece < sizes.size(); ++piece) {
    store(piece, 0, floats.means[piece], sizes[piece]);
  }
  return true;
}

} // namespace hillshade
