#include "Bridge/Shade/StyleMeasures.h"

#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/Generalization.h"
#include "Bridge/Shade/ReliefMeasures.h"
#include "Core/Base/Ranges.h"
#include "Core/Relief/FractionalLaplacian.h"
#include "Core/Relief/LocalMeasures.h"
#include "Core/Relief/ReliefKernels.h"
#include "Core/Shade/FaintStyles.h"

#include <sstream>
#include <utility>

namespace hillshade {
namespace {

std::vector<std::string> ToneNames(int first, int count) {
  const auto* tones = MaskNames.end() - LightMasks().tones.size();
  return {tones + first, tones + first + count};
}

/// Spreads `range` of one of the arrays in `floats` over the bytes of a tone.
void StretchToTone(const Terrain& terrain, const MeasureCache& floats, const std::string& array,
                   const Interval& range, const MeasureCache& cache, const std::string& tone,
                   int threads) {
  for (std::size_t part = 0; part < terrain.Parts().size(); ++part) {
    const float* values = floats.Values<float>(array, part);
    auto* bytes = cache.Values<std::uint8_t>(tone, part);
    ParallelFor(terrain.Parts()[part].block.Size(), 1, {threads, {}}, [&] {
      return [&](Index begin, Index end) {
        BestReliefKernels().stretch(values + begin, range, end - begin, bytes + begin);
      };
    });
  }
}

Measure MeasureVatTones(VatTerrain tuning, int firstTone) {
  const VatPreset preset = PresetOf(tuning);
  const auto searchFor = [=](double nodesPerCell) {
    return HorizonSearch{HorizonSearch().directions, std::max(1.0, preset.radius * nodesPerCell), 1,
                         preset.nearest * nodesPerCell};
  };
  const std::vector<std::string> tones = ToneNames(firstTone, 2);
  const auto halo = [=](HeightSource& source) {
    return RowsInSight(*source.Lattice(), searchFor(1));
  };
  const auto compute = [=](const Terrain& terrain, const MeasureCache& cache,
                           const Execution& execution) {
    return FindHorizonBytes(terrain, searchFor(NodesPerCell(terrain)),
                            {{&HorizonMeans::openness, preset.openness, tones[0]},
                             {&HorizonMeans::skyView, preset.skyView, tones[1]}},
                            cache, execution);
  };
  return {tones, VTK_UNSIGNED_CHAR, {static_cast<double>(tuning)}, halo, compute};
}

/// Adds the values of the nodes in `own`, which counts from the first node of a grid.
void SampleMeasure(const Terrain& window, const MeasureCache& floats, const std::string& array,
                   const Box& own, ValueSample& sample) {
  OnAllRanks([&] {
    for (const Part& part : window.Parts()) {
      const float* values = floats.Values<float>(array, window.IndexOf(part));
      const Block& block = part.block;
      if (block.grid) {
        sample.Add(*block.grid, [&](Index i, Index j) {
          return own.Holds(i, j) ? values[j * block.Columns() + i] : Missing;
        });
      } else {
        sample.Add(block.mesh, [&](Index node, Index) {
          return block.mesh.IsGhost(node) ? Missing : values[node];
        });
      }
    }
  });
}

/// From the 2nd to the 98th percentile, or around the value of ground that is nearly all level.
Interval RangeToStretch(const std::vector<double>& percentiles) {
  if (percentiles.empty()) {
    return {-1, 1};
  }
  const Interval usual = {percentiles[2], percentiles[98]};
  const double noise = 1e-6 * std::max(std::abs(usual.low), std::abs(usual.high));
  if (usual.Length() > noise) {
    return usual;
  }
  const double middle = usual.Middle();
  const double most = std::max(percentiles[100] - middle, middle - percentiles[0]);
  return {middle - (most > noise ? most : 1), middle + (most > noise ? most : 1)};
}

/// All levels of a large file share the stretch of the finest. But on one whose nodes are further
/// apart than the measure's radius, it is that of a wider radius, with far larger values.
int LevelToFit(const LightSettings& light, const Terrain& terrain) {
  const double radius = light.style == Style::LocalRelief      ? light.reliefRadius
                        : light.style == Style::LocalDominance ? DominanceRadius
                                                               : Infinity;
  const double nodesPerCell = NodesPerCell(terrain);
  return radius * nodesPerCell < 1 ? -std::ilogb(nodesPerCell) : 0;
}

/// Fits a measure over all the data that shares a fit with `terrain`, whose own values are in
/// `floats`. Nothing if that was abandoned.
std::optional<Interval> FitStretch(const Measure& measure, const LightSettings& light,
                                   const Terrain& terrain, const MeasureCache& floats,
                                   const Execution& execution) {
  const std::string& array = measure.arrays.front();
  const int level = LevelToFit(light, terrain);
  std::ostringstream key;
  key << std::hexfloat << array << ' ' << light.generalization << ' ' << level;
  for (const double parameter : measure.parameters) {
    key << ' ' << parameter;
  }
  std::any& kept = terrain.Fit().Kept(key.str());
  if (kept.has_value()) {
    return std::any_cast<Interval>(kept);
  }
  HeightSource& source = terrain.Source();
  // A sample holds one value for each place, so each layer or time needs its own.
  const bool isLayered = &terrain.Fit() != &source;
  ValueSample sample;
  std::vector<double> pooled;
  const auto pool = [&] {
    const std::vector<double> found = std::exchange(sample, {}).Quantiles(1001, GatherFromRanks);
    pooled.insert(pooled.end(), found.begin(), found.end());
  };
  bool finished = true;
  const auto visit = [&](const Terrain& window, const Box& own) {
    if (&window == &terrain.Original()) {
      SampleMeasure(terrain, floats, array, own, sample);
      return;
    }
    Generalization generalization;
    MeasureCache found;
    const Terrain* shaded =
        finished ? generalization.Update(window, light.generalization, execution) : nullptr;
    finished = shaded && found.Update(*shaded, {measure}, execution);
    if (finished) {
      SampleMeasure(*shaded, found, array, own, sample);
    }
    if (isLayered) {
      pool();
    }
  };
  terrain.Fit().ForEachWindowWithHalo(
      level, source.Lattice() ? ReachOfStyle(light, source, level) : 0, visit);
  pool();
  if (!finished) {
    return std::nullopt;
  }
  return kept.emplace<Interval>(RangeToStretch(QuantilesOf(pooled, 101)));
}

Measure MeasureStretched(const Measure& measure, const LightSettings& light) {
  const std::vector<std::string> tones = ToneNames(0, 1);
  const auto compute = [=](const Terrain& terrain, const MeasureCache& cache,
                           const Execution& execution) {
    MeasureCache floats;
    if (!floats.Update(terrain, {measure}, execution.Share(0, 2))) {
      return false;
    }
    const auto range = FitStretch(measure, light, terrain, floats, execution.Share(1, 2));
    if (range) {
      StretchToTone(terrain, floats, measure.arrays.front(), *range, cache, tones[0],
                    execution.threads);
    }
    return range.has_value();
  };
  return {tones, VTK_UNSIGNED_CHAR, measure.parameters, measure.halo, compute};
}

std::vector<Measure> TonesOf(const LightSettings& light) {
  switch (light.style) {
  case Style::VAT:
    if (light.vatTerrain == VatTerrain::Combined) {
      return {MeasureVatTones(VatTerrain::General, 0), MeasureVatTones(VatTerrain::Flat, 2)};
    }
    return {MeasureVatTones(light.vatTerrain, 0)};
  case Style::LocalRelief:
    return {MeasureStretched(MeasureLocalRelief(light.reliefRadius), light)};
  case Style::LocalDominance:
    return {MeasureStretched(MeasureLocalDominance(), light)};
  case Style::Texture:
    return {MeasureStretched(MeasureTexture(light.textureDetail), light)};
  case Style::Multiscale:
    return {MeasurePositionAsColors(ToneNames(0, 3))};
  default:
    return {};
  }
}

} // namespace

std::vector<Measure> MeasuresOfStyle(const LightSettings& light) {
  std::vector<Measure> measures = TonesOf(light);
  for (Measure& measure : measures) {
    // The styles share the names of their arrays.
    measure.parameters.push_back(static_cast<double>(light.style));
    measure.keptWhileOff = true;
  }
  return measures;
}

Index ReachOfStyle(const LightSettings& light, HeightSource& source, int level) {
  const Index tones =
      light.style == Style::Texture
          ? ReachOfFractionalLaplacian(*source.Lattice(), level, MostStretch(source))
          : (HaloOf(TonesOf(light), source).end >> level) + 3;
  return tones + Generalization::Reach(source, light.generalization, level);
}

} // namespace hillshade
