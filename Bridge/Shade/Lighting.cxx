#include "Bridge/Shade/Lighting.h"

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
  return measures.Update(terrain, MeasuresFor(placed), execution);
}

Light Lighting::On(const Part& part) const {
  const auto mask = [&](bool isOn, const char* name) {
    return isOn ? measures.Values<std::uint8_t>(name, terrain.IndexOf(part)) : nullptr;
  };
  Light own = light;
  own.suns = placed.eachNodeHasItsOwn ? placed.suns[part.region] : nullptr;
  own.occlusion = {mask(light.settings.castShadows, ShadowMask),
                   mask(light.settings.skyShading > 0, HiddenSkyMask)};
  return own;
}

} // namespace hillshade
