#include "Bridge/Shade/Generalization.h"

#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/ReliefMeasures.h"
#include "Core/Relief/Generalize.h"
#include "Core/Slopes/SlopeRuns.h"

namespace hillshade {
namespace {

/// Under this many nodes, no slope would be blended with another.
constexpr double LeastScale = 0.45;

/// Gives a field memory of its own for a part's heights.
template <class Real>
Real* AllocateHeights(const Part& part, Field& field) {
  const auto memory = std::make_shared<Buffer<Real>>(part.block.Size());
  field.data = memory->Data();
  field.type = std::is_same_v<Real, float> ? ValueType::Float : ValueType::Double;
  field.layout.rowStride = part.block.Columns();
  field.copy = memory;
  return memory->Data();
}

/// The parts of a terrain that lie in one region, and where their new shapes go.
struct RegionToGeneralize {
  const Terrain& terrain;
  std::size_t region;
  const std::vector<std::size_t>& parts;
  std::vector<PartShape>& shapes;
  double cells;
  Execution execution;

  template <class Real>
  bool OnLattice(EvenHeights& relief) const {
    std::vector<Real*> outputs;
    OnAllRanks([&] {
      for (const std::size_t part : parts) {
        outputs.push_back(AllocateHeights<Real>(terrain.Parts()[part], shapes[part].heights));
      }
    });
    const auto store = [&, datum = static_cast<Real>(relief.Datum())](
                           std::size_t piece, int, Index node, const float* values, Index count) {
      std::transform(values, values + count, outputs[piece] + node,
                     [datum](Real height) { return height + datum; });
    };
    return !OnAnyRank(!Generalize({relief, NodesPerCell(terrain), store, execution}, cells));
  }

  bool OnMosaic(const Mosaic& mosaic) const {
    const Survey& survey = terrain.GetSurvey();
    EvenHeights relief(mosaic, survey.grounds[region], terrain.Source().HeightRange(),
                       survey.regions[region].footprint.Map(survey.frame)[1], false);
    return relief.Datum() == 0 ? OnLattice<float>(relief) : OnLattice<double>(relief);
  }

  bool OnRasters() const {
    Occlusion& occlusion = terrain.GetOcclusion(region);
    RequireEvenCells(occlusion, "Generalization");
    if (!occlusion.Relief()) {
      return true;
    }
    const std::vector<HeightRaster>& rasters = occlusion.Drawn()->rasters;
    const std::vector<Occluder> forms = terrain.OccludersIn(region);
    std::vector<Buffer<float>> heights;
    Interval range;
    OnAllRanks([&] {
      for (std::size_t piece = 0; piece < forms.size(); ++piece) {
        heights.emplace_back(rasters[piece].Size());
        for (Index node = 0; node < forms[piece].Size(); ++node) {
          range.Include(forms[piece].Place(node, terrain.GetSurvey().frame)[2]);
        }
      }
    });
    const auto store = [&](std::size_t piece, int, Index node, const float* values, Index count) {
      std::copy_n(values, count, &heights[piece][node]);
    };
    EvenHeights& relief = *occlusion.Relief();
    if (OnAnyRank(
            !Generalize({relief, occlusion.Drawn()->cellsPerEdge, store, execution}, cells))) {
      return false;
    }
    // A raster's heights count from the lowest node.
    const double datum = Union(range, GatherFromRanks).low + relief.Datum();
    OnAllRanks([&] {
      for (std::size_t piece = 0; piece < forms.size(); ++piece) {
        Surface smooth = {rasters[piece].GetGrid(), relief.ground};
        smooth.grid.heights.data = heights[piece].Data();
        TakeShape(rasters[piece], smooth, datum, forms[piece], parts[piece]);
      }
    });
    return true;
  }

  /// Samples the generalised raster. A node that it has no cell near stays as it was.
  void TakeShape(const HeightRaster& raster, const Surface& smooth, double datum,
                 const Occluder& form, std::size_t number) const {
    if (!form.grid && form.mesh->IsCloud()) {
      return;
    }
    const Part& part = terrain.Parts()[number];
    const auto sample = [&](const float* values, auto* to, double offset, const auto& before) {
      raster.Sample(values, Missing, [&](Index node, double value) {
        to[node] = static_cast<std::decay_t<decltype(*to)>>(std::isnan(value) ? before(node)
                                                                              : value + offset);
      });
    };
    MeshSlopes& slopes = shapes[number].slopes;
    sample(static_cast<const float*>(smooth.grid.heights.data),
           form.grid ? AllocateHeights<double>(part, shapes[number].heights)
                     : (slopes.heights = Buffer<double>(form.Size())).Data(),
           datum, [&](Index node) { return form.Place(node, terrain.GetSurvey().frame)[2]; });
    if (form.grid) {
      return;
    }
    const Buffer<float> east(raster.Size());
    const Buffer<float> north(raster.Size());
    ForEachSlopeRun(smooth, {execution.threads, {}}, [&](const SlopeRun& run) {
      std::copy_n(run.p, run.count, &east[run.first]);
      std::copy_n(run.q, run.count, &north[run.first]);
    });
    slopes.east = Buffer<float>(form.Size());
    slopes.north = Buffer<float>(form.Size());
    sample(east.Data(), slopes.east.Data(), 0, [&](Index node) { return part.slopes.east[node]; });
    sample(north.Data(), slopes.north.Data(), 0,
           [&](Index node) { return part.slopes.north[node]; });
    slopes.isOpenRing = part.slopes.isOpenRing;
  }
};

} // namespace

Index Generalization::Reach(const HeightSource& source, double cells, int level) {
  const double nodes = std::ldexp(cells, -level);
  return nodes < LeastScale ? 0 : ReachOfGeneralizing(nodes, MostStretch(source));
}

const Terrain* Generalization::Update(const Terrain& original, double cells,
                                      const Execution& execution) {
  if (cells != scale) {
    generalized.reset();
    scale = cells;
  }
  if (generalized || cells * NodesPerCell(original) < LeastScale) {
    return generalized ? generalized.get() : &original;
  }
  std::vector<PartShape> shapes(original.Parts().size());
  const auto generalize = [&](std::size_t region, const std::vector<std::size_t>& parts,
                              const Execution& share) {
    const RegionToGeneralize work = {original, region, parts, shapes, cells, share};
    const std::optional<Mosaic>& mosaic = original.MosaicOf(region);
    return mosaic ? work.OnMosaic(*mosaic) : work.OnRasters();
  };
  if (ForEachRegion(
          original, execution, [](std::size_t part) { return part; }, generalize)) {
    generalized = std::make_unique<Terrain>(original, std::move(shapes));
  }
  return generalized.get();
}

} // namespace hillshade
