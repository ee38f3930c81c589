#include "Bridge/Shade/Generalization.h"

#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/ReliefMeasures.h"
#include "Core/Relief/Generalize.h"

namespace hillshade {
namespace {

/// Under this many nodes, no slope would be blended with another.
constexpr double LeastScale = 0.45;

/// Gives a field memory of its own for a part's heights.
template <class Real>
void* AllocateHeights(const Part& part, Field& field) {
  const auto memory = std::make_shared<Buffer<Real>>(part.block.Size());
  field.data = memory->Data();
  field.type = std::is_same_v<Real, float> ? ValueType::Float : ValueType::Double;
  field.layout.rowStride = part.block.Columns();
  field.copy = memory;
  return memory->Data();
}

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
  std::vector<Field> heights(original.Parts().size());
  const auto generalize = [&](std::size_t region, const std::vector<std::size_t>& parts,
                              const Execution& share) {
    const std::optional<Mosaic>& mosaic = original.MosaicOf(region);
    if (!mosaic) {
      if (!OnAnyRank(!parts.empty())) {
        return true;
      }
      throw Error("Generalization needs heights on one grid, and this input is a mesh or has grids "
                  "of several spacings. Set it to 0, or resample the input to a grid first.");
    }
    const Survey& survey = original.GetSurvey();
    EvenHeights relief(*mosaic, survey.grounds[region], original.Source().HeightRange(),
                       survey.regions[region].footprint.Map(survey.frame)[1], false);
    const double datum = relief.Datum();
    std::vector<void*> outputs;
    OnAllRanks([&] {
      for (const std::size_t part : parts) {
        outputs.push_back((datum == 0
                               ? AllocateHeights<float>
                               : AllocateHeights<double>)(original.Parts()[part], heights[part]));
      }
    });
    const auto store = [&](std::size_t piece, int, Index node, const float* values, Index count) {
      if (datum == 0) {
        std::copy_n(values, count, static_cast<float*>(outputs[piece]) + node);
      } else {
        std::transform(values, values + count, static_cast<double*>(outputs[piece]) + node,
                       [datum](double height) { return height + datum; });
      }
    };
    return !OnAnyRank(!Generalize({relief, NodesPerCell(original), store, share}, cells));
  };
  if (ForEachRegion(
          original, execution, [](std::size_t part) { return part; }, generalize)) {
    generalized = std::make_unique<Terrain>(original, heights);
  }
  return generalized.get();
}

} // namespace hillshade
