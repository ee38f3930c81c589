#include "Bridge/Shading.h"

#include "Bridge/Cluster.h"
#include "Bridge/FieldNames.h"
#include "Bridge/Overview.h"
#include "Core/SkyDome.h"

#include <vtkAlgorithm.h>
#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>

namespace hillshade {
namespace {

bool IsBaked(vtkDataObject* input) {
  const auto datasets = DatasetsOf(input);
  return OnAnyRank(std::any_of(datasets.begin(), datasets.end(), [](vtkDataSet* dataset) {
    return dataset->GetPointData()->HasArray(names::Colors);
  }));
}

bool HasSeaAtZero(const Survey& survey) {
  const auto& samples = *survey.samples;
  const auto zeros = std::count_if(samples.begin(), samples.end(),
                                   [](const SlopeSample& sample) { return sample.height == 0; });
  return survey.declared.coordinates != Coordinates::Auto &&
         static_cast<std::size_t>(zeros) * 20 > samples.size();
}

} // namespace

void Shading::SetElevation(const ArrayChoice& choice) {
  // The client names the default array as soon as it learns it; that is no reason to read the cube
  // again.
  if (fit && fittedRecipe.elevation.name.empty() && !choice.onCells && choice == fit->elevation) {
    fittedRecipe.elevation = choice;
  }
  elevation = choice;
}

bool Shading::IsLayered() const {
  vtkDataObject* input = owner->GetInputDataObject(0, 0);
  if (!layers || (!vtkImageData::SafeDownCast(input) && !vtkRectilinearGrid::SafeDownCast(input))) {
    return false;
  }
  // Fitting a baked grid over time would only run its filter eight times.
  const Cube cube = InputAsCube();
  return cube.IsVolume() || (cube.ChangesWithTime() && !IsBaked(input));
}

Recipe Shading::RecipeFor(int layer) {
  notes = ReaderNotes::Above(owner, notes);
  return {elevation, settings.ground,
          layers ? InputAsCube().SliceAt(layers->axis, layer) : std::nullopt, isDisplay, notes};
}

const CubeFit& Shading::Fit() {
  const Cube cube = InputAsCube();
  const Recipe recipe = RecipeFor(0);
  if (OnAnyRank(!fit || !(fittedRecipe == recipe) || fittedTime != cube.EditTime())) {
    fit.reset();
    terrain.reset();
    fit = cube.Fit(recipe, layers->axis, {}, -1);
    fittedRecipe = recipe;
    fittedTime = cube.EditTime();
  }
  return *fit;
}

std::optional<double> Shading::CommonLevel() const {
  return fit && fit->placement.frame.upAxis == 2 ? std::optional(fit->placement.level)
                                                 : std::nullopt;
}

std::optional<Slice> Shading::RequestLayer() {
  InputAsCube().RequireAgreement();
  const auto slice = InputAsCube().SliceAt(layers->axis, layers->layer);
  if (IsLayered()) {
    Fit();
  }
  InputAsCube().Request(slice);
  return slice;
}

std::string Shading::RequestLayerOrLeast() try {
  RequestLayer();
  return "";
} catch (const std::exception& error) {
  const Cube cube = InputAsCube();
  cube.Request(cube.FirstLayer());
  return error.what();
}

const std::shared_ptr<const Terrain>& Shading::Prepare() {
  settings.Validate();
  vtkDataObject* input = owner->GetInputDataObject(0, 0);
  const Recipe recipe = RecipeFor(layers ? layers->layer : 0);
  const bool layered = IsLayered();
  const bool useFit = layered && fit && !layers->fitEachLayer;
  if (!terrain || terrainUsesFit != useFit || !terrain->Matches(input, recipe)) {
    terrain.reset();
    coloring.overlay.reset();
    const auto known = useFit ? std::optional(fit->survey) : std::nullopt;
    terrain = overview ? std::make_shared<Terrain>(input, recipe, overview)
                       : std::make_shared<Terrain>(input, recipe, known);
    terrainUsesFit = useFit;
    axes = MapAxes::Of(*terrain);
  }
  if (prefersBaked && IsBaked(input)) {
    coloring.overlay.reset();
  } else {
    coloring.PrepareOverlay(owner, terrain, settings.colors.bySlope, colorMap);
  }
  fittedRange = layered && layers->fitEachLayer && !coloring.overlay
                    ? terrain->ColorRange(colors, ComponentOf(colorMap))
                    : Interval();
  FitColors(terrain);
  return terrain;
}

void Shading::FitColors(const std::shared_ptr<const Terrain>& prepared) {
  if (!settings.colors.equalize) {
    coloring.UseQuantiles({});
  } else if (overview) {
    coloring.UseQuantiles(overview->Quantiles(colors, ComponentOf(colorMap), QuantileCount));
  } else if (terrainUsesFit && fit && !coloring.overlay &&
             (colors.name.empty() || colors.name == FirstText(fit->elevation.name))) {
    coloring.UseQuantiles(HeightQuantiles(fit->survey, QuantileCount));
  } else {
    coloring.Equalize(prepared, colors, ComponentOf(colorMap));
  }
}

const Lighting* Shading::Illuminate(const Terrain& prepared, const Execution& execution,
                                    double scale) {
  LightSettings light = settings.light;
  light.verticalExaggeration *= scale;
  // Azimuths count from the top of a section, which is then toward -z.
  const bool upsideDown = axes.IsSection() && settings.depthDown;
  const auto mirrored = [&](double azimuth) {
    return upsideDown ? WrapAzimuth(180 - azimuth) : azimuth;
  };
  light.sunAzimuth = mirrored(light.sunAzimuth);
  Lighting& lighting = prepared.GetLighting();
  if (!lighting.Update(light, settings.clock, execution)) {
    return nullptr;
  }
  light = lighting.Common().settings;
  inUse = {DescribeChoices(prepared.GetSurvey(), lighting.Common()) +
               (upsideDown ? ", depth downward" : ""),
           {mirrored(light.sunAzimuth), light.sunElevation},
           lighting.Location()};
  return &lighting;
}

Paint Shading::PaintFor(const Terrain& prepared, const Part& part, const Interval& fitted) {
  const Overlay* overlay = coloring.overlay.get();
  Paint paint = {
      overlay ? overlay->ValuesOf(part) : prepared.ColorValues(part, colors, ComponentOf(colorMap)),
      tables.Get(colorMap, fitted, {settings.colors.contourInterval, coloring.Quantiles()})};
  paint.backdrop = overlay ? overlay->Backdrop() : 0;
  return paint;
}

Assessment Shading::Assess() try {
  if (layers) {
    InputAsCube().Fetch(RequestLayer());
  }
  const std::shared_ptr<const Terrain> prepared = Prepare();
  Assessment mine;
  OnAllRanks([&] {
    if (prepared->Parts().empty()) {
      return;
    }
    const Part& part = prepared->Parts().front();
    mine.valid = true;
    mine.elevation = part.block.elevation;
    // A display goes on drawing when its colour array has gone from the input.
    const bool gone = isDisplay && !part.block.HasArray(colors.name);
    mine.colors = colors.name.empty() || gone ? mine.elevation : colors;
    mine.colors.onCells = part.block.nodes->GetCellData()->HasArray(mine.colors.name.c_str());
    mine.colorsAreDirect = prepared->ColorValues(part, mine.colors, -1).HoldsColors();
    mine.colorsAreHeights =
        mine.colors.name == mine.elevation.name && !part.block.holdsOtherQuantity;
  });
  Assessment assessment = Assessment::FromText(FirstText(mine.valid ? mine.ToText() : ""));

  const Survey& survey = prepared->GetSurvey();
  assessment.seaAtZero = HasSeaAtZero(survey);
  assessment.isCube = IsLayered();
  assessment.isBaked = IsBaked(owner->GetInputDataObject(0, 0));
  assessment.hasOwnShape = survey.frame.heightsFromPoints;
  assessment.exaggeration = SuggestedExaggeration(survey.slopes);
  if (const Overlay* overlay = coloring.overlay.get()) {
    assessment.isOverlay = true;
    assessment.colors = {overlay->Name()};
    assessment.colorsAreDirect = overlay->Name().empty();
    assessment.colorsAreHeights = false;
    assessment.colorsAreSlopes = overlay->IsSlope();
    assessment.range = assessment.colorsAreDirect ? Interval() : coloring.OverlayRange();
  }
  if (assessment.colorsAreDirect || assessment.isOverlay) {
    return assessment;
  }
  const int component = ComponentOf(colorMap);
  if (!terrainUsesFit) {
    assessment.range = prepared->ColorRange(assessment.colors, component);
  } else if (assessment.colors.name == assessment.elevation.name) {
    assessment.range = fit->range;
    // A map that is fitted to the quantiles would be equalised twice.
    assessment.quantiles = HeightQuantiles(survey, settings.colors.equalize ? 0 : 33);
  } else {
    assessment.range = InputAsCube().Fit(RecipeFor(0), layers->axis, colors, component).range;
  }
  return assessment;
} catch (const std::exception&) {
  return {};
}

} // namespace hillshade
