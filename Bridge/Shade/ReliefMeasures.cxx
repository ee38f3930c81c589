#include "Bridge/Shade/ReliefMeasures.h"

#include "Bridge/Ranks/Cluster.h"
#include "Core/Relief/FractionalLaplacian.h"
#include "Core/Relief/LocalMeasures.h"
#include "Core/Relief/ReliefKernels.h"

namespace hillshade {
namespace {

struct ReliefFinder {
  /// For messages.
  const char* name;
  int components;
  /// Its value on level ground, which a node of a mesh gets if no cell of the raster is near it.
  float level;
  std::function<bool(const Terrain&, std::size_t region, const ReliefJob&)> find;
};

/// Runs a job on the rasters of a region, and gives their nodes the values around them.
bool FindOnRasters(const ReliefFinder& finder, const std::vector<HeightRaster>& rasters,
                   const StoreRun& store, const std::function<bool(StoreRun)>& run,
                   const std::function<Index(std::size_t)>& sizeOf) {
  std::vector<Buffer<float>> cells;
  OnAllRanks([&] {
    for (const HeightRaster& raster : rasters) {
      cells.emplace_back(finder.components * raster.Size());
    }
  });
  const auto planeOf = [&](std::size_t piece, int component) {
    return &cells[piece][component * rasters[piece].Size()];
  };
  if (!run([&](std::size_t piece, int component, Index node, const float* values, Index count) {
        std::copy_n(values, count, planeOf(piece, component) + node);
      })) {
    return false;
  }
  OnAllRanks([&] {
    for (std::size_t piece = 0; piece < rasters.size(); ++piece) {
      const Buffer<float> values(sizeOf(piece));
      for (int component = 0; component < finder.components; ++component) {
        rasters[piece].Sample(
            planeOf(piece, component), finder.level,
            [&](Index node, double value) { values[node] = static_cast<float>(value); });
        store(piece, component, 0, values.Data(), sizeOf(piece));
      }
    }
  });
  return true;
}

/// `store` takes the number of one of the terrain's parts.
bool FindRelief(const ReliefFinder& finder, const Terrain& terrain, const StoreRun& store,
                const Execution& execution) {
  const auto findIn = [&](std::size_t region, const std::vector<std::size_t>& parts,
                          const Execution& share) {
    Occlusion& occlusion = terrain.GetOcclusion(region);
    RequireEvenCells(occlusion, finder.name);
    const auto& drawn = occlusion.Drawn();
    const auto run = [&](StoreRun destination) {
      return !OnAnyRank(
          !finder.find(terrain, region,
                       {*occlusion.Relief(), drawn ? drawn->cellsPerEdge : NodesPerCell(terrain),
                        std::move(destination), share}));
    };
    const StoreRun inParts = [&](std::size_t piece, int component, Index node, const float* values,
                                 Index count) {
      store(parts[piece], component, node, values, count);
    };
    const auto sizeOf = [&](std::size_t piece) {
      return terrain.Parts()[parts[piece]].block.Size();
    };
    return !occlusion.Relief() ||
           (drawn ? FindOnRasters(finder, drawn->rasters, inParts, run, sizeOf) : run(inParts));
  };
  return ForEachRegion(
      terrain, execution, [](std::size_t part) { return part; }, findIn);
}

template <class Value>
std::vector<Value*> ValuesOfParts(const Terrain& terrain, const MeasureCache& cache,
                                  const std::string& array) {
  std::vector<Value*> values;
  for (std::size_t part = 0; part < terrain.Parts().size(); ++part) {
    values.push_back(cache.Values<Value>(array, part));
  }
  return values;
}

Measure MeasureRelief(const char* array, std::vector<double> parameters,
                      std::function<Range(HeightSource&)> halo, const ReliefFinder& finder) {
  const auto compute = [=](const Terrain& terrain, const MeasureCache& cache,
                           const Execution& execution) {
    const auto outputs = ValuesOfParts<float>(terrain, cache, array);
    const auto store = [&, stride = finder.components](std::size_t part, int component, Index node,
                                                       const float* values, Index count) {
      float* first = outputs[part] + node * stride + component;
      if (stride == 1) {
        std::copy_n(values, count, first);
      }
      for (Index k = 0; stride > 1 && k < count; ++k) {
        first[k * stride] = values[k];
      }
    };
    return FindRelief(finder, terrain, store, execution);
  };
  return {{array}, VTK_FLOAT, std::move(parameters), std::move(halo),
          compute, false,     finder.components};
}

auto RowsWithin(Index radius) {
  return [radius](HeightSource&) { return Range{0, 1}.Grown(radius); };
}

ReliefFinder PositionFinder() {
  return {"Topographic position", 3, 0, [](const Terrain&, std::size_t, const ReliefJob& job) {
            return FindTopographicPosition(job);
          }};
}

/// `relief` is that of a region of one of the source's windows.
const CoarseHeights& CoarseHeightsOf(HeightSource& source, std::size_t region,
                                     const EvenHeights& relief) {
  std::any& kept = source.Kept("coarse heights " + std::to_string(region));
  if (!kept.has_value()) {
    CoarseHeights coarse(source.Lattice() ? *source.Lattice() : relief.mosaic.Lattice(), relief);
    source.ForEachWindowWithHalo(std::nullopt, 0, [&](const Terrain& window, const Box&) {
      coarse.Add(*window.GetOcclusion(region).Relief());
    });
    coarse.Share(Ranks());
    kept = std::move(coarse);
  }
  return std::any_cast<const CoarseHeights&>(kept);
}

} // namespace

void RequireEvenCells(const Occlusion& occlusion, const std::string& name) {
  if (occlusion.IsGraded()) {
    throw Error(name +
                " counts its distances in cells, and the cells of this surface differ widely "
                "in size or lie far apart. Turn it off, or resample the surface to a grid.");
  }
}

double NodesPerCell(const Terrain& terrain) {
  const std::optional<Grid>& whole = terrain.Source().Lattice();
  if (!whole || terrain.Parts().empty()) {
    return 1;
  }
  const Axis& columns = terrain.Parts().front().surface.grid.columns;
  const double ratio = std::abs(whole->columns.MeanStep() / columns.MeanStep());
  return columns.Size() > 1 ? std::exp2(std::round(std::log2(ratio))) : 1;
}

double MostStretch(const HeightSource& source) {
  const Survey& survey = source.GetSurvey();
  const Point2 most = CellShape(*source.Lattice(), survey.ground, survey.map[1]).Most();
  return std::max(most[0], most[1]);
}

Measure MeasureLocalRelief(int radius) {
  return MeasureRelief(
      "local_relief", {static_cast<double>(radius)}, RowsWithin(radius),
      {"Local relief", 1, 0, [=](const Terrain&, std::size_t, const ReliefJob& job) {
         return FindLocalRelief(job, radius);
       }});
}

Measure MeasureLocalDominance() {
  return MeasureRelief(
      "local_dominance", {}, RowsWithin(DominanceRadius),
      {"Local dominance", 1, 1,
       [](const Terrain&, std::size_t, const ReliefJob& job) { return FindLocalDominance(job); }});
}

Measure MeasureTexture(double detail) {
  const auto halo = [](HeightSource& source) {
    return Range{0, 1}.Grown(ReachOfFractionalLaplacian(*source.Lattice(), 0, MostStretch(source)));
  };
  const auto find = [=](const Terrain& terrain, std::size_t region, const ReliefJob& job) {
    return FindFractionalLaplacian(job, detail,
                                   CoarseHeightsOf(terrain.Source(), region, job.relief));
  };
  return MeasureRelief("texture", {detail}, halo, {"Texture", 1, 0, find});
}

Measure MeasureTopographicPosition() {
  return MeasureRelief("topographic_position", {}, RowsWithin(PositionRadius), PositionFinder());
}

Measure MeasurePositionAsColors(const std::vector<std::string>& channels) {
  const auto compute = [=](const Terrain& terrain, const MeasureCache& cache,
                           const Execution& execution) {
    std::array<std::vector<std::uint8_t*>, 3> outputs;
    std::transform(channels.begin(), channels.end(), outputs.begin(), [&](const std::string& name) {
      return ValuesOfParts<std::uint8_t>(terrain, cache, name);
    });
    const auto store = [&, &kernels = BestReliefKernels()](std::size_t part, int component,
                                                           Index node, const float* values,
                                                           Index count) {
      constexpr float lightness = 1.2F;
      kernels.saturate(values, lightness, count, outputs[component][part] + node);
    };
    return FindRelief(PositionFinder(), terrain, store, execution);
  };
  return {channels, VTK_UNSIGNED_CHAR, {}, RowsWithin(PositionRadius), compute};
}

} // namespace hillshade
