#pragma once

#include "Bridge/Assessment.h"
#include "Bridge/Coloring.h"
#include "Bridge/Cube.h"
#include "Bridge/Lighting.h"
#include "Bridge/MapAxes.h"

#include <vtkScalarsToColors.h>

namespace hillshade {

/// Which layer of a cube to show, and what its contrast and colours are fitted to.
struct LayerChoice {
  int axis = 2;
  int layer = 0;
  bool fitEachLayer = false;
};

/// The state that the filter, the layer source and the representation share: their settings, and
/// the terrain last prepared from their input. All ranks use it together.
class Shading {
public:
  /// A display, unlike a filter, also takes imagery that has no heights.
  explicit Shading(vtkAlgorithm* algorithm, bool forDisplay = false)
      : owner(algorithm), isDisplay(forDisplay) {}

  Settings settings;
  ArrayChoice colors;
  vtkSmartPointer<vtkScalarsToColors> colorMap;
  Coloring coloring;
  /// Set while a display shows the array `hillshade` if there is one, and then needs no overlay.
  bool prefersBaked = false;
  /// Set by those that show cubes.
  std::optional<LayerChoice> layers;
  /// Set by a filter while its input is one strip of a larger grid.
  std::shared_ptr<Overview> overview;

  const ArrayChoice& Elevation() const { return elevation; }
  void SetElevation(const ArrayChoice& choice);

  Cube InputAsCube() const { return {owner, elevation.onCells}; }

  /// The ghost levels that give every node its neighbours. Cell centres need one more, because two
  /// pieces share no centre.
  int NeighborLevels() const { return elevation.onCells ? 2 : 1; }

  /// Before the input updates: fits the cube if that is due, and asks for the chosen layer alone.
  /// Returns the text of any fault, for the update to report, and then asks for as little as it
  /// can.
  std::string RequestLayerOrLeast();

  Recipe RecipeFor(int layer);

  /// Surveys the layers, unless that is done for the present input and settings.
  const CubeFit& Fit();

  /// Where every horizontal layer is drawn: in the first one's place, so that none moves behind the
  /// camera. Nothing for a section, which keeps its own.
  std::optional<double> CommonLevel() const;

  /// Prepares the updated input, unless it is prepared already.
  const std::shared_ptr<const Terrain>& Prepare();

  /// Of the terrain last prepared.
  const MapAxes& Axes() const { return axes; }

  /// The range that the colour map is spread over in place of its own; empty unless each layer is
  /// fitted.
  const Interval& FittedRange() const { return fittedRange; }

  /// Equalises the colours for `prepared`, or stops, as the settings say. Prepare does it too.
  void FitColors(const std::shared_ptr<const Terrain>& prepared);

  /// Brings the light on `prepared` up to date, with the heights stretched by `scale`. Null if that
  /// was abandoned.
  const Lighting* Illuminate(const Terrain& prepared, const Execution& execution, double scale = 1);

  /// For the panel, as of the last Illuminate.
  struct {
    std::string words;
    std::array<double, 2> sun = {315, 45};
    Point2 location = {Missing, Missing};
  } inUse;

  Paint PaintFor(const Terrain& prepared, const Part& part, const Interval& fitted);

  /// Prepares the input and describes it. Faults are left for the next update to report.
  Assessment Assess();

private:
  std::optional<Slice> RequestLayer();
  bool IsLayered() const;

  vtkAlgorithm* owner;
  bool isDisplay;
  ArrayChoice elevation;
  std::shared_ptr<const ReaderNotes> notes;
  ColorTableCache tables;
  std::shared_ptr<const Terrain> terrain;
  MapAxes axes;
  Interval fittedRange;

  std::optional<CubeFit> fit;
  Recipe fittedRecipe;
  vtkMTimeType fittedTime = 0;
  bool terrainUsesFit = false;
};

} // namespace hillshade
