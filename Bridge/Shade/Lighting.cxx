#include "Bridge/Shade/Lighting.h"

#include "Bridge/Shade/Daylight.h"
#include "Bridge/Shade/StyleMeasures.h"

namespace hillshade {
namespace {

/// `terrain` may be null if the source has a lattice.
std::vector<Measure> MeasuresFor(const PlacedLight& placed, HeightSource& source,
                                 const Terrain* terrain) {
  const LightSettings& light = placed.settings;
  if (light.style == Style::Daylight) {
    return MeasuresOfDaylight(placed, source, terrain);
  }
  std::vector<Measure> measures;
  if (light.skyShading > 0) {
    measures.push_back(MeasureHiddenSky(SkySearchOf(light), &HorizonMeans::skyView));
  }
  if (light.castShadows) {
    measures.push_back(MeasureShadow(placed));
  }
  for (Measure& measure : MeasuresOfStyle(light)) {
    measures.push_back(std::move(measure));
  }
  return measures;
}

} // namespace

Range HaloOfLight(const LightSettings& settings, const SunClock& clock, HeightSource& source) {
  PlacedLight placed = source.Location().Place(settings, clock);
  placed.settings = Light(placed.settings, source.GetSurvey().slopes).settings;
  if (settings.style == Style::Daylight) {
    SampleSurroundings(source);
  }
  return HaloOf(MeasuresFor(placed, source, nullptr), source)
      .Grown(Generalization::Reach(source, settings.generalization));
}

bool Lighting::Update(const LightSettings& settings, const SunClock& clock,
                      const Execution& execution) {
  if (!UpdateNearby(settings, clock, execution)) {
    return false;
  }
  if (settings.style == Style::Daylight) {
    surroundings = SurroundingsOf(terrain, placed, light);
  }
  return true;
}

bool Lighting::UpdateNearby(const LightSettings& settings, const SunClock& clock,
                            const Execution& execution) {
  placed = terrain.Source().Location().Place(settings, clock);
  SlopeStatistics slopes = terrain.GetSurvey().slopes;
  if (settings.style == Style::Grdgradient) {
    slopes.moments = terrain.Source().Moments();
  }
  light = Light(placed.settings, slopes);
  placed.settings = light.settings;
  wanted = MeasuresFor(placed, terrain.Source(), &terrain);
  surroundings.assign(placed.suns.size(), nullptr);
  shaded = generalization.Update(terrain, settings.generalization, execution);
  return shaded && measures.Update(*shaded, wanted, execution);
}

Light Lighting::On(const Part& part) const {
  Light own = light;
  own.suns = placed.eachNodeHasItsOwn ? placed.suns[part.region] : nullptr;
  if (shaded && shaded != &terrain) {
    const Part& smooth = shaded->Parts()[terrain.IndexOf(part)];
    own.generalized = part.block.grid ? &smooth.surface : nullptr;
    own.generalizedSlopes = {smooth.slopes.east.Data(), smooth.slopes.north.Data()};
  }
  own.surroundings = surroundings[part.region];
  for (const Measure& measure : wanted) {
    for (const std::string& name : measure.arrays) {
      const auto mask =
          static_cast<int>(std::find(MaskNames.begin(), MaskNames.end(), name) - MaskNames.begin());
      own.masks[mask] = measures.Values<std::uint8_t>(name, terrain.IndexOf(part));
      own.masks.version += name == ShadowMask ? 0 : measures.StampOf(name);
    }
  }
  return own;
}

} // namespace hillshade
