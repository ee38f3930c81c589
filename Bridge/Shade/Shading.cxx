#include "Bridge/Shade/Shading.h"

#include "Core/Geo/SkyDome.h"

#include <vtkAlgorithm.h>

#include <sstream>

namespace hillshade {
namespace {

std::string DescribeContrast(const Light& light) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(4);
  text << ", slopes stretched x" << light.slopeFactor;
  return light.stretched ? text.str() : ", natural contrast";
}

} // namespace

void Shading::Edit(const std::function<void(Settings&)>& edit) try {
  edit(settings);
} catch (const Error& error) {
  vtkErrorWithObjectMacro(owner, << error.what());
}

void Shading::Print(std::ostream& stream, vtkIndent indent) const {
  stream << indent << "Elevation: " << input.Elevation().name << '\n'
         << indent << "ColorArray: " << coloring.array.name << '\n';
  for (const std::string& line : settings.Describe()) {
    stream << indent << line << '\n';
  }
}

const Lighting* Shading::Illuminate(const Terrain& terrain, const Execution& execution,
                                    double scale) {
  LightSettings light = settings.light;
  light.verticalExaggeration *= scale;
  // Azimuths count from the top of a section, which is then toward -z.
  const bool upsideDown = input.Axes().IsSection() && settings.layers.depthDown;
  const auto mirrored = [&](double azimuth) {
    return upsideDown ? WrapAzimuth(180 - azimuth) : azimuth;
  };
  light.sunAzimuth = mirrored(light.sunAzimuth);
  Lighting& lighting = terrain.GetLighting();
  if (!lighting.Update(light, settings.clock, execution)) {
    return nullptr;
  }
  light = lighting.Common().settings;
  inUse = {terrain.Describe() + coloring.Describe() + DescribeContrast(lighting.Common()) +
               (upsideDown ? ", depth downward" : ""),
           {mirrored(light.sunAzimuth), light.sunElevation},
           terrain.Source().Location().LocationFor(settings.clock)};
  return &lighting;
}

} // namespace hillshade
