#include "Bridge/Pipeline/PreparedInput.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Drape/Drape.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"

#include <vtkAlgorithm.h>
#include <vtkDataSet.h>
#include <vtkImageData.h>
#include <vtkPointData.h>

namespace hillshade {

bool PreparedInput::IsBaked() const {
  const auto datasets = DatasetsOf(owner->GetInputDataObject(0, 0));
  return OnAnyRank(std::any_of(datasets.begin(), datasets.end(), [](vtkDataSet* dataset) {
    return dataset->GetPointData()->HasArray(names::Colors);
  }));
}

bool PreparedInput::IsLayered() const {
  vtkDataObject* input = owner->GetInputDataObject(0, 0);
  if (!fitsTimes || strips || !input) {
    return false;
  }
  const Cube cube = AsCube();
  if (accepts == Accepts::NothingElse) {
    return !OnAnyRank(cube.IsVolume() || !cube.ChangesWithTime());
  }
  // Fitting baked colours over time would only run their filter eight times.
  return cube.IsVolume() ? BoxOf(input).has_value() : cube.ChangesWithTime() && !IsBaked();
}

InputSelection PreparedInput::SelectionFor(int layer) {
  notes = ReaderNotes::Above(owner, notes);
  return {elevation, settings.ground,
          accepts == Accepts::NothingElse ? std::nullopt
                                          : AsCube().SliceAt(settings.layers.axis, layer),
          accepts == Accepts::CubesImageryAndClouds, notes};
}

void PreparedInput::DropStaleSource(const InputSelection& wanted, double time) {
  const HeightSource* source = layers ? static_cast<HeightSource*>(layers.get()) : strips.get();
  const std::tuple version(wanted, Upstream(owner).EditTime(), time);
  // The client names the default array as soon as it learns it. That is no reason to read the input
  // again, unless it turns layers of points into layers of cells.
  if (source && !wanted.elevation.name.empty() && wanted.elevation == source->Elevation() &&
      !(layers && wanted.elevation.onCells)) {
    std::get<InputSelection>(surveyed).elevation = wanted.elevation;
  }
  if (OnAnyRank(!source || !(surveyed == version))) {
    terrain.reset();
    layers.reset();
    strips.reset();
    surveyed = version;
  }
}

LayerSource& PreparedInput::SurveyLayers() {
  const InputSelection selection = SelectionFor(0);
  DropStaleSource(selection, 0); // one survey serves all times
  if (!layers) {
    series.reset();
    layers = std::make_unique<LayerSource>(AsCube(), selection, settings.layers.axis);
  }
  return *layers;
}

StripSource* PreparedInput::SurveyStrips() {
  settings.Validate();
  const InputSelection selection = SelectionFor(0);
  DropStaleSource(selection, Upstream(owner).Time());
  if (!strips) {
    layers.reset();
    strips = StripSource::Open(Upstream(owner), selection);
  }
  return strips.get();
}

void PreparedInput::ForgetStrips() {
  if (strips) {
    terrain.reset();
    strips.reset();
  }
}

std::optional<double> PreparedInput::CommonLevel() const {
  return layers && layers->Orientation().frame.upAxis == 2
             ? std::optional(layers->Orientation().level)
             : std::nullopt;
}

void PreparedInput::FindWhetherLarge() {
  // The pieces of a drape are gathered by all ranks together.
  const bool wanted = accepts == Accepts::CubesImageryAndClouds &&
                      !OnAnyRank(!Upstream(owner).Levels() || (RankCount() > 1 && HasDrape(owner)));
  if (std::exchange(isLarge, wanted) != wanted) {
    terrain.reset();
    layers.reset();
  }
}

Box PreparedInput::ChosenWindow() {
  FindWhetherLarge();
  const Alone alone(isLarge);
  const Cube cube = AsCube();
  std::optional<Slice> slice;
  if (accepts != Accepts::NothingElse) {
    cube.RequireAgreement();
    slice = cube.SliceAt(settings.layers.axis, settings.layers.layer);
  }
  if (IsLayered() && (slice || settings.layers.fit == FitTo::Cube)) {
    SurveyLayers();
  }
  return cube.WindowOf(slice);
}

std::string PreparedInput::RequestLayerOrLeast() try {
  Upstream(owner).Request(ChosenWindow());
  return "";
} catch (const std::exception& error) {
  const Cube cube = AsCube();
  cube.Input().Request(cube.WindowOf(cube.FirstLayer()));
  return error.what();
}

void PreparedInput::FetchLayer() {
  if (accepts != Accepts::NothingElse || IsLayered()) {
    Upstream(owner).Fetch(ChosenWindow());
  }
}

std::pair<vtkDataObject*, InputSelection> PreparedInput::ChosenLayer() {
  vtkDataObject* input = owner->GetInputDataObject(0, 0);
  InputSelection selection = SelectionFor(settings.layers.layer);
  const std::pair wanted(input ? input->GetMTime() : 0, selection);
  if (!curved || OnAnyRank(!(wanted == cutFor))) {
    curved = CurvedLayer::Of(input, selection, CommonLevel().value_or(Missing));
    cutFor = wanted;
  }
  selection.slice = curved ? curved->slice : selection.slice;
  return {curved ? curved->data.Get() : input, selection};
}

std::shared_ptr<LevelReader> PreparedInput::OfferedLevels() const {
  return isLarge ? Upstream(owner).Levels() : nullptr;
}

void PreparedInput::PrepareOverview(const std::shared_ptr<LevelReader>& file) {
  Upstream(owner).RequestWhole();
  if (IsCurrent()) {
    return;
  }
  terrain.reset();
  levels.reset();
  terrainUsesFit = WantsFit();
  if (terrainUsesFit && !series) {
    series = {layers->GetSurvey(), {}};
    for (const double time : AsCube().SampledTimes()) {
      series->unsampled.push_back(file->At(time));
    }
  }
  const Execution execution{ThreadCount(), [this](double done) {
                              owner->UpdateProgress(done);
                              return !owner->GetAbortExecute();
                            }};
  levels = std::make_shared<LevelSource>(file, SelectionFor(0), terrainUsesFit ? &*series : nullptr,
                                         execution);
  terrain = {levels, &levels->Overview()};
  axes = MapAxes::Of(*terrain);
}

bool PreparedInput::IsCurrent() {
  if (const auto file = OfferedLevels(); file || levels) {
    return levels && levels->Reader() == file.get() && terrain && terrainUsesFit == WantsFit() &&
           terrain->Matches(file->Overview({}), SelectionFor(0));
  }
  const auto [input, selection] = ChosenLayer();
  return terrainUsesFit == WantsFit() && terrain && terrain->Matches(input, selection);
}

const std::shared_ptr<const Terrain>& PreparedInput::Prepare() {
  settings.Validate();
  if (const auto file = OfferedLevels()) {
    PrepareOverview(file);
  } else if (!IsCurrent()) {
    terrain.reset();
    levels.reset();
    auto [input, selection] = ChosenLayer();
    terrainUsesFit = WantsFit();
    HeightSource* common = terrainUsesFit ? static_cast<HeightSource*>(layers.get()) : strips.get();
    // A strip cannot tell its voids by itself, and an image of a large layer reads too little of
    // it.
    constexpr Index cheapToScan = Index{1} << 22;
    const auto isCostly = [](const Grid& grid) {
      return grid.columns.Size() * grid.rows.Size() > cheapToScan;
    };
    if (strips || (common && accepts == Accepts::Cubes && common->Lattice() &&
                   isCostly(*common->Lattice()))) {
      selection.voids = common->VoidsOfHeights();
    }
    const auto known = common ? std::optional(common->GetSurvey()) : std::nullopt;
    terrain = std::make_shared<Terrain>(input, selection, known, strips.get(), common);
    axes = MapAxes::Of(*terrain);
  }
  return terrain;
}

} // namespace hillshade
