#include "Bridge/Shade/Measures.h"

#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/Attributes.h"
#include "Core/Daylight/SunDisc.h"
#include "Core/Relief/ReliefKernels.h"

namespace hillshade {
namespace {

/// `meansOf` says where those of a part go.
Measure MeasureMeans(std::vector<std::string> arrays, const HorizonSearch& search,
                     HorizonMeans (*meansOf)(const MeasureCache&, std::size_t part)) {
  return {std::move(arrays),
          VTK_FLOAT,
          {static_cast<double>(search.directions), search.radius, search.exaggeration},
          [=](HeightSource& source) { return RowsInSight(*source.Lattice(), search); },
          [=](const Terrain& terrain, const MeasureCache& cache, const Execution& execution) {
            return ForEachRegion(
                terrain, execution, [&](std::size_t part) { return meansOf(cache, part); },
                [&](std::size_t region, const auto& outputs, const Execution& share) {
                  return terrain.GetOcclusion(region).Horizons(search, outputs, share);
                });
          }};
}

} // namespace

Measure MeasureShadow(const PlacedLight& light, int strips) {
  const Sunlight sun = SunlightOf(light.settings);
  const auto sunOf = [=](std::size_t region) {
    Sunlight own = sun;
    own.suns = light.suns[region];
    return own;
  };
  return {{ShadowMask},
          VTK_UNSIGNED_CHAR,
          {sun.azimuth, sun.elevation, sun.softness, sun.exaggeration,
           light.suns.front() ? 1.0 : 0.0, light.eachNodeHasItsOwn ? 1.0 : 0.0,
           static_cast<double>(strips)},
          [=](HeightSource& source) {
            Range rows;
            for (const SunStrip& strip : StripsOf(sunOf(0), strips)) {
              rows = rows | RowsThatShade(*source.Lattice(), source.GetSurvey().ground,
                                          source.HeightRange(), strip.sun);
            }
            return rows;
          },
          [=](const Terrain& terrain, const MeasureCache& cache, const Execution& execution) {
            return ForEachRegion(
                terrain, execution,
                [&](std::size_t part) { return cache.Values<std::uint8_t>(ShadowMask, part); },
                [&](std::size_t region, const auto& outputs, const Execution& share) {
                  return CastStripShadows(terrain.GetOcclusion(region),
                                          StripsOf(sunOf(region), strips), outputs, Ranks(), share);
                });
          }};
}

Measure MeasureHorizons(std::vector<std::string> arrays, const HorizonSearch& search) {
  return MeasureMeans(std::move(arrays), search, [](const MeasureCache& cache, std::size_t part) {
    return HorizonMeans{cache.Values<float>("sky_view", part),
                        cache.Values<float>("openness", part)};
  });
}

Measure MeasureNegativeOpenness(HorizonSearch search) {
  constexpr const char* name = "negative_openness";
  search.exaggeration = -search.exaggeration;
  return MeasureMeans({name}, search, [](const MeasureCache& cache, std::size_t part) {
    return HorizonMeans{nullptr, cache.Values<float>(name, part)};
  });
}

bool FindHorizonBytes(const Terrain& terrain, HorizonSearch search,
                      const std::vector<MeanAsBytes>& outputs, const MeasureCache& cache,
                      const Execution& execution) {
  search.rough = true;
  WantedMeans wanted;
  for (const MeanAsBytes& output : outputs) {
    wanted.push_back(output.mean);
  }
  const auto bytesOf = [&](std::size_t part) {
    std::vector<std::uint8_t*> bytes;
    bytes.reserve(outputs.size());
    for (const MeanAsBytes& output : outputs) {
      bytes.push_back(cache.Values<std::uint8_t>(output.array, part));
    }
    return bytes;
  };
  const auto findIn = [&](std::size_t region, const auto& bytes, const Execution& share) {
    const auto store = [&](std::size_t piece, Index node, const HorizonMeans& run, Index count) {
      for (std::size_t index = 0; index < outputs.size(); ++index) {
        BestReliefKernels().stretch(run.*outputs[index].mean, outputs[index].range, count,
                                    bytes[piece][index] + node);
      }
    };
    return terrain.GetOcclusion(region).HorizonsInRuns(search, wanted, store, share);
  };
  return ForEachRegion(terrain, execution, bytesOf, findIn);
}

Measure MeasureHiddenSky(const HorizonSearch& search, float* HorizonMeans::*mean) {
  Measure measure = MeasureHorizons({HiddenSkyMask}, search);
  measure.dataType = VTK_UNSIGNED_CHAR;
  measure.parameters.push_back(mean == &HorizonMeans::skyView ? 0 : 1);
  measure.compute = [=](const Terrain& terrain, const MeasureCache& cache,
                        const Execution& execution) {
    return FindHorizonBytes(terrain, search, {{mean, {1, 0}, HiddenSkyMask}}, cache, execution);
  };
  measure.keptWhileOff = true;
  return measure;
}

Measure MeasureAngles(std::vector<std::string> arrays) {
  const auto compute = [](const Terrain& terrain, const MeasureCache& cache,
                          const Execution& execution) {
    const auto count = static_cast<Index>(terrain.Parts().size());
    bool finished = true;
    OnAllRanks([&] {
      for (Index part = 0; part < count && finished; ++part) {
        finished =
            FillSlopeAndAspect(terrain.Parts()[part], cache.Values<float>("slope", part),
                               cache.Values<float>("aspect", part), execution.Share(part, count));
      }
    });
    return finished;
  };
  return {std::move(arrays), VTK_FLOAT, {}, [](HeightSource&) { return AdjacentRows; }, compute};
}

} // namespace hillshade
