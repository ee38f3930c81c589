#pragma once

#include "Bridge/Data/MapAxes.h"
#include "Bridge/Pipeline/Cube.h"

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
  void SetElevation(const ArrayChoice& choice);

  Cube AsCube() const { return {owner, elevation.onCells}; }
  InputSelection SelectionFor(int layer);

  /// The ghost levels that give every node its neighbours. Cell centres need one more, because two
  /// pieces share no centre.
  int NeighborLevels() const { return elevation.onCells ? 2 : 1; }

  /// Before the input updates: fits the cube if that is due, and asks for the chosen layer alone.
  /// Returns the text of any fault, for the update to report, and then asks for as little as it
  /// can.
  std::string RequestLayerOrLeast();

  /// Outside an update: reads the chosen layer, if the algorithm takes cubes.
  void FetchLayer();

  /// Whether the input has layers or times that share a fit.
  bool IsLayered() const;

  /// Surveys the layers, unless that is done for the present input and settings.
  const CubeFit& Fit();

  /// The fit that the terrain was prepared with; null if it was surveyed by itself.
  const CubeFit* CommonFit() const { return terrainUsesFit && fit ? &*fit : nullptr; }

  /// Where every horizontal layer is drawn: in the first one's place, so that none moves behind the
  /// camera. Nothing for a section, which keeps its own.
  std::optional<double> CommonLevel() const;

  /// Whether Prepare would give the same terrain again.
  bool IsCurrent();

  /// Prepares the updated input, unless it is prepared already. With `whole`, the input is one
  /// strip of that grid.
  const std::shared_ptr<const Terrain>&
  Prepare(const std::shared_ptr<StreamedStatistics>& whole = nullptr);

  /// Of the terrain last prepared.
  const MapAxes& Axes() const { return axes; }

  /// Whether the input has the array `hillshade`.
  bool IsBaked() const;

private:
  std::optional<Slice> RequestLayer();
  bool WantsFit() const { return IsLayered() && fit && settings.layers.fit == FitTo::Cube; }

  vtkAlgorithm* owner;
  const Settings& settings;
  Accepts accepts;
  ArrayChoice elevation;
  std::shared_ptr<const ReaderNotes> notes;
  std::shared_ptr<const Terrain> terrain;
  MapAxes axes;

  std::optional<CubeFit> fit;
  InputSelection fittedSelection;
  vtkMTimeType fittedTime = 0;
  bool terrainUsesFit = false;
};

} // namespace hillshade
