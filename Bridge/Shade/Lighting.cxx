#include "Bridge/Shade/Lighting.h"

#include "Bridge/Shade/StyleMeasures.h"

namespace hillshade {

std::vector<Measure> MeasuresFor(const PlacedLight& placed) {
  const LightSettings& light = placed.settings;
  std::vector<Measure> measures;
  if (light.skyShading > 0) {
    measures.push_back(MeasureHiddenSky(SkySearchOf(light)));
  }
  if (light.castShadows) {
    measures.push_back(MeasureShadow(placed));
  }
  for (Measure& measure : MeasuresOfStyle(light)) {
    measures.push_back(std::move(measure));
  }
  return measures;
}

bool Lighting::Update(const LightSettings& settings, const SunClock& clock,
                      const Execution& execution) {
  placed = terrain.Source().Location().Place(settings, clock);
  SlopeStatistics slopes = terrain.GetSurvey().slopes;
  if (settings.style == Style::Grdgradient) {
    slopes.moments = terrain.Source().Moments();
  }
  light = Light(placed.settings, slopes);
  wanted = MeasuresFor(placed);
  return measures.Update(terrain, wanted, execution);
}

Light Lighting::On(const Part& part) const {
  Light own = light;
  own.suns = placed.eachNodeHasItsOwn ? placed.suns[part.region] : nullptr;
  for (const Measure& measure : wanted) {
    for (const std::string& name : measure.arrays) {
      const auto mask =
          static_cast<int>(std::find(MaskNames.begin(), MaskNames.end(), name) - MaskNames.begin());
      own.occlusion[mask] = measures.Values<std::uint8_t>(name, terrain.IndexOf(part));
      own.occlusion.version += name == ShadowMask ? 0 : measures.StampOf(name);
    }
  }
  return own;
}

} // namespace hillshade
