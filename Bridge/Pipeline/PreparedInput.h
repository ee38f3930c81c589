#pragma once

#include "Bridge/Data/MapAxes.h"
#include "Bridge/Pipeline/Cube.h"
#include "Bridge/Pipeline/LevelSource.h"
#include "Bridge/Pipeline/StripSource.h"

namespace hillshade {

/// What an algorithm takes, beyond grids and surfaces with heights.
enum class Accepts { NothingElse, Cubes, CubesImageryAndClouds };

/// An algorithm's input as a Terrain, which is kept until the input or a setting changes it. It
/// knows nothing of light or colour maps. All ranks use it together.
class PreparedInput {
public:
  /// `current` must outlive this.
  PreparedInput(vtkAlgorithm* algorithm, const Settings& current, Accepts kinds)
      : owner(algorithm), settings(current), accepts(kinds) {}

  const ArrayChoice& Elevation() const { return elevation; }
  void SetElevation(const ArrayChoice& choice) { elevation = choice; }

  /// For an algorithm that takes no cubes, and whose result depends on the fit.
  void FitOverTime() { fitsTimes = true; }

  Cube AsCube() const { return {Upstream(owner), elevation.onCells, isLarge}; }

  /// The ghost levels that give every node its neighbours. Cell centres need one more, because two
  /// pieces share no centre.
  int NeighborLevels() const { return elevation.onCells ? 2 : 1; }

  /// Before the input updates: fits the cube if that is due, and asks for the chosen layer alone.
  /// Returns the text of any fault, for the update to report, and then asks for as little as it
  /// can.
  std::string RequestLayerOrLeast();

  /// Outside an update: reads the chosen layer, if the input has layers or times that share a fit.
  void FetchLayer();

  /// Whether the input has layers or times that share a fit.
  bool IsLayered() const;

  /// These two survey the input, unless that is done for its present state and settings. From
  /// SurveyStrips until ForgetStrips, the input is taken for one strip of the result, if not null.
  LayerSource& SurveyLayers();
  StripSource* SurveyStrips();
  void ForgetStrips();
  const StripSource* Strips() const { return strips.get(); }

  /// Null unless the terrain last prepared is only the overview of a large file. Only a display
  /// takes one so.
  const std::shared_ptr<LevelSource>& Levels() const { return levels; }

  /// Whether the input, as last requested, is such a file. Every rank then has all of it, so
  /// whatever follows the request must be done Alone.
  bool IsLarge() const { return isLarge; }

  /// The layers whose survey the terrain was prepared with; null if it was surveyed by itself.
  LayerSource* CommonFit() const { return terrainUsesFit ? layers.get() : nullptr; }

  /// Where every horizontal layer is drawn: in the first one's place, so that none moves behind the
  /// camera. Nothing for a section, which keeps its own.
  std::optional<double> CommonLevel() const;

  /// Whether Prepare would give the same terrain again.
  bool IsCurrent();

  /// Prepares the updated input, unless it is prepared already.
  const std::shared_ptr<const Terrain>& Prepare();

  /// Of the terrain last prepared.
  const MapAxes& Axes() const { return axes; }

  /// Whether the input has the array `hillshade`.
  bool IsBaked() const;

private:
  InputSelection SelectionFor(int layer);
  void FindWhetherLarge();
  std::shared_ptr<LevelReader> OfferedLevels() const;
  void PrepareOverview(const std::shared_ptr<LevelReader>& file);
  /// The data and the selection for the terrain of the chosen layer.
  std::pair<vtkDataObject*, InputSelection> ChosenLayer();
  /// Surveys the layers if that is due, and gives the window of the chosen one.
  Box ChosenWindow();
  /// Drops a source that was surveyed from anything else, and notes what the next one is for.
  void DropStaleSource(const InputSelection& wanted, double time);
  bool WantsFit() const { return IsLayered() && layers && settings.layers.fit == FitTo::Cube; }

  vtkAlgorithm* owner;
  const Settings& settings;
  Accepts accepts;
  bool fitsTimes = accepts != Accepts::NothingElse;
  ArrayChoice elevation;
  std::shared_ptr<const ReaderNotes> notes;
  std::shared_ptr<const Terrain> terrain;
  MapAxes axes;
  /// With the input's time stamp and the selection that it was cut for.
  std::optional<CurvedLayer> curved;
  std::pair<vtkMTimeType, InputSelection> cutFor;

  /// An algorithm has one of these at most.
  std::unique_ptr<LayerSource> layers;
  std::unique_ptr<StripSource> strips;
  std::shared_ptr<LevelSource> levels;
  /// Goes with `layers`, for a large file.
  std::optional<LevelSource::Series> series;
  bool isLarge = false;
  /// What it was surveyed from: the selection, the last edit upstream, and the time.
  std::tuple<InputSelection, vtkMTimeType, double> surveyed;
  bool terrainUsesFit = false;
};

} // namespace hillshade
