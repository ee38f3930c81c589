#include "Bridge/Pipeline/PreparedInput.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkAlgorithm.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>

namespace hillshade {

void PreparedInput::SetElevation(const ArrayChoice& choice) {
  // The client names the default array as soon as it learns it; that is no reason to read the cube
  // again.
  if (fit && fittedSelection.elevation.name.empty() && !choice.onCells &&
      choice == fit->elevation) {
    fittedSelection.elevation = choice;
  }
  elevation = choice;
}

bool PreparedInput::IsBaked() const {
  const auto datasets = DatasetsOf(owner->GetInputDataObject(0, 0));
  return OnAnyRank(std::any_of(datasets.begin(), datasets.end(), [](vtkDataSet* dataset) {
    return dataset->GetPointData()->HasArray(names::Colors);
  }));
}

bool PreparedInput::IsLayered() const {
  vtkDataObject* input = owner->GetInputDataObject(0, 0);
  if (accepts == Accepts::NothingElse ||
      (!vtkImageData::SafeDownCast(input) && !vtkRectilinearGrid::SafeDownCast(input))) {
    return false;
  }
  // Fitting a baked grid over time would only run its filter eight times.
  const Cube cube = AsCube();
  return cube.IsVolume() || (cube.ChangesWithTime() && !IsBaked());
}

InputSelection PreparedInput::SelectionFor(int layer) {
  notes = ReaderNotes::Above(owner, notes);
  return {elevation, settings.ground,
          accepts == Accepts::NothingElse ? std::nullopt
                                          : AsCube().SliceAt(settings.layers.axis, layer),
          accepts == Accepts::CubesImageryAndClouds, notes};
}

const CubeFit& PreparedInput::Fit() {
  const Cube cube = AsCube();
  const InputSelection selection = SelectionFor(0);
  if (OnAnyRank(!fit || !(fittedSelection == selection) || fittedTime != cube.EditTime())) {
    fit.reset();
    terrain.reset();
    fit = cube.Fit(selection, settings.layers.axis, {}, -1);
    fittedSelection = selection;
    fittedTime = cube.EditTime();
  }
  return *fit;
}

std::optional<double> PreparedInput::CommonLevel() const {
  return fit && fit->orientation.frame.upAxis == 2 ? std::optional(fit->orientation.level)
                                                   : std::nullopt;
}

std::optional<Slice> PreparedInput::RequestLayer() {
  AsCube().RequireAgreement();
  const auto slice = AsCube().SliceAt(settings.layers.axis, settings.layers.layer);
  if (IsLayered()) {
    Fit();
  }
  AsCube().Request(slice);
  return slice;
}

std::string PreparedInput::RequestLayerOrLeast() try {
  RequestLayer();
  return "";
} catch (const std::exception& error) {
  const Cube cube = AsCube();
  cube.Request(cube.FirstLayer());
  return error.what();
}

void PreparedInput::FetchLayer() {
  if (accepts != Accepts::NothingElse) {
    AsCube().Fetch(RequestLayer());
  }
}

bool PreparedInput::IsCurrent() {
  const InputSelection selection = SelectionFor(settings.layers.layer);
  return terrainUsesFit == WantsFit() && terrain &&
         terrain->Matches(owner->GetInputDataObject(0, 0), selection);
}

const std::shared_ptr<const Terrain>&
PreparedInput::Prepare(const std::shared_ptr<StreamedStatistics>& whole) {
  settings.Validate();
  if (!IsCurrent()) {
    terrain.reset();
    vtkDataObject* input = owner->GetInputDataObject(0, 0);
    const InputSelection selection = SelectionFor(settings.layers.layer);
    terrainUsesFit = WantsFit();
    const auto known = terrainUsesFit ? std::optional(fit->survey) : std::nullopt;
    terrain = whole ? std::make_shared<Terrain>(input, selection, whole)
                    : std::make_shared<Terrain>(input, selection, known);
    axes = MapAxes::Of(*terrain);
  }
  return terrain;
}

} // namespace hillshade
