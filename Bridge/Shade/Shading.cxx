#include "Bridge/Shade/Shading.h"

#include "Bridge/Ranks/Cluster.h"
#include "Core/Geo/SkyDome.h"

#include <vtkAlgorithm.h>
#include <vtkCellData.h>

#include <sstream>

namespace hillshade {
namespace {

bool HasSeaAtZero(const Survey& survey) {
  const auto& samples = *survey.samples;
  const auto zeros = std::count_if(samples.begin(), samples.end(),
                                   [](const SlopeSample& sample) { return sample.height == 0; });
  return survey.declared.coordinates != Coordinates::Auto &&
         static_cast<std::size_t>(zeros) * 20 > samples.size();
}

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
  inUse = {terrain.Describe() + DescribeContrast(lighting.Common()) +
               (upsideDown ? ", depth downward" : ""),
           {mirrored(light.sunAzimuth), light.sunElevation},
           terrain.Source().Location().LocationFor(settings.clock)};
  return &lighting;
}

DataSummary Summarize(Shading& shading, const ColoredTerrain& subject) {
  PreparedInput& input = shading.input;
  const Terrain* prepared = subject.terrain.get();
  const ArrayChoice& colors = shading.coloring.array;
  DataSummary mine;
  OnAllRanks([&] {
    if (prepared->Parts().empty()) {
      return;
    }
    const Part& part = prepared->Parts().front();
    mine.valid = true;
    mine.elevation = part.block.elevation;
    mine.declaresDepths = part.block.holdsDepths && !prepared->GetSurvey().frame.heightsFromPoints;
    // A display goes on drawing when its colour array has gone from the input.
    const bool gone = prepared->GetSelection().heightsOptional && !part.block.HasArray(colors.name);
    mine.colors = colors.name.empty() || gone ? mine.elevation : colors;
    mine.colors.onCells = part.block.nodes->GetCellData()->HasArray(mine.colors.name.c_str());
    mine.colorsAreDirect = prepared->ColorValues(part, mine.colors, -1).HoldsColors();
    mine.colorsAreHeights =
        mine.colors.name == mine.elevation.name && !part.block.holdsOtherQuantity;
  });
  DataSummary summary = DataSummary::FromText(FirstText(mine.valid ? mine.ToText() : ""));

  const Survey& survey = prepared->GetSurvey();
  summary.seaAtZero = HasSeaAtZero(survey);
  summary.isCube = input.IsLayered();
  summary.isBaked = input.IsBaked();
  summary.hasOwnShape = survey.frame.heightsFromPoints;
  summary.exaggeration = SuggestedExaggeration(survey.slopes);
  if (const DerivedField* derived = subject.derived.get()) {
    summary.isDerived = true;
    summary.colors = {derived->Name()};
    summary.colorsAreDirect = derived->Name().empty();
    summary.colorsAreHeights = false;
    summary.colorsAreSlopes = derived->IsSlope();
    summary.range = summary.colorsAreDirect ? Interval() : RangeToFit(*derived);
  }
  if (summary.colorsAreDirect || summary.isDerived) {
    return summary;
  }
  LayerSource* layers = input.CommonFit();
  if (layers && summary.colors.name == summary.elevation.name) {
    summary.range = layers->ColorRange({}, -1);
    // A map that is fitted to the quantiles would be equalised twice.
    summary.quantiles = HeightQuantiles(survey, shading.settings.colors.equalize ? 0 : 33);
  } else {
    HeightSource& source = layers ? *layers : prepared->Source();
    summary.range = source.ColorRange(summary.colors, ComponentOf(shading.coloring.map));
  }
  return summary;
}

} // namespace hillshade
