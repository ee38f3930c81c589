#include "Bridge/Color/FitRanges.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/Shading.h"
#include "Core/Base/Regex.h"

#include <vtkAlgorithm.h>
#include <vtkCellData.h>

namespace hillshade {
namespace {

bool HasSeaAtZero(const Survey& survey) {
  const auto& samples = *survey.samples;
  const auto zeros = std::count_if(samples.begin(), samples.end(),
                                   [](const SlopeSample& sample) { return sample.height == 0; });
  return survey.declared.coordinates != Coordinates::Auto &&
         static_cast<std::size_t>(zeros) * 20 > samples.size();
}

/// What changes with time is mostly a wave or a flood, unless its name or its shape says terrain.
bool IsOtherThanTerrain(const PreparedInput& input, const DataSummary& summary) {
  const LayerSource* fit = input.CommonFit();
  return input.IsLayered() &&
         (input.AsCube().IsVolume() ||
          ((!fit || fit->HeightsVary()) && !summary.hasOwnShape &&
           !Matches(summary.elevation.name,
                    "elevation|(surface_)?altitude|dem|.*(topo|terrain|bathy|bed).*")));
}

/// What a layer over the terrain is likely to be, by its name and its threshold.
std::string CoverOf(const Shading& shading, const ColoredTerrain& subject,
                    const DataSummary& summary) {
  if (!shading.coloring.ShowsTerrain(subject) || summary.IsSigned()) {
    return "";
  }
  const std::string& name = summary.colors.name;
  if (Matches(name, "(.*[_ ])?(ice|li?thk|thk|snow).*")) {
    return "ice";
  }
  const bool isWater = subject.derived->Threshold() ||
                       Matches(name, ".*(depth|flood|water|inund).*|(draped_)?h(max)?");
  return isWater ? "water" : "";
}

/// Finds the range of the coloured values, over all layers and times that share a fit.
void SummarizeColors(Shading& shading, const ColoredTerrain& subject, vtkScalarsToColors* map,
                     DataSummary& summary) {
  LayerSource* layers = shading.input.CommonFit();
  summary.isLayered = layers != nullptr;
  if (subject.derived) {
    summary.range = shading.coloring.RangeOfDerived(shading.input);
    summary.attribute = subject.derived->IsSlope() ? "slope" : CoverOf(shading, subject, summary);
  } else if (IsAttribute(shading.input.AsCube().Input().Consumer(), summary.colors.name)) {
    summary.attribute = summary.colors.name;
    const auto rangeOf = [&](const Terrain& terrain) {
      return RangeOfAttribute(terrain, summary.colors);
    };
    summary.range =
        layers ? layers->RangeOver(summary.attribute, rangeOf) : rangeOf(*subject.terrain);
  } else {
    HeightSource& source = layers ? *layers : subject.terrain->Source();
    summary.range = source.ColorRange(summary.colors, ComponentOf(map));
    // A map that is fitted to the quantiles would be equalised twice.
    if (layers && summary.isCube && summary.colors.name == summary.elevation.name &&
        !shading.settings.colors.equalize) {
      summary.quantiles = layers->SurveyedQuantiles(33);
    }
  }
  if (layers) {
    shading.input.FetchLayer(); // the input may have been left at another layer or time
  }
}

/// All but the range of `colors`.
DataSummary SummarizeTerrain(const PreparedInput& input, const Terrain* prepared,
                             const ArrayChoice& colors) {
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
  summary.isBaked = input.IsBaked();
  summary.hasOwnShape = survey.frame.heightsFromPoints;
  summary.isCube = IsOtherThanTerrain(input, summary);
  summary.exaggeration = summary.hasOwnShape ? 1 : SuggestedExaggeration(survey.slopes);
  return summary;
}

} // namespace

DataSummary Summarize(Shading& shading, const ColoredTerrain& subject) {
  const Coloring& coloring = shading.coloring;
  DataSummary summary = SummarizeTerrain(shading.input, subject.terrain.get(), coloring.array);
  if (coloring.ShowsTerrain(subject)) {
    DataSummary own = SummarizeTerrain(shading.input, subject.terrain.get(), coloring.terrainArray);
    if (!own.colorsAreDirect) {
      SummarizeColors(shading, {subject.terrain, nullptr, {}}, coloring.terrainMap, own);
    }
    summary.underDrape = own.ToText();
  }
  if (const DerivedField* derived = subject.derived.get()) {
    summary.isDerived = true;
    const auto hasItOnCells = [&](const Part& part) {
      return part.block.source->GetCellData()->HasArray(derived->Name().c_str()) != 0;
    };
    const std::vector<Part>& parts = subject.terrain->Parts();
    summary.colors = {derived->Name(),
                      OnAnyRank(std::any_of(parts.begin(), parts.end(), hasItOnCells))};
    summary.colorsAreDirect = derived->Name().empty();
    summary.colorsAreHeights = false;
  }
  if (!summary.colorsAreDirect) {
    SummarizeColors(shading, subject, coloring.map, summary);
  }
  return summary;
}

} // namespace hillshade
