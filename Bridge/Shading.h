#pragma once

#include "Bridge/Assessment.h"
#include "Bridge/ColorTables.h"
#include "Bridge/Cube.h"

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
  /// Input array 0 of `algorithm` is the elevation and array 1 the colour array, unless `swapped`.
  explicit Shading(vtkAlgorithm* algorithm, bool swapped = false)
      : owner(algorithm), elevationIndex(swapped ? 1 : 0) {}

  Settings settings;
  vtkSmartPointer<vtkScalarsToColors> colorMap;
  /// Set by those that show cubes.
  std::optional<LayerChoice> layers;

  ArrayChoice ElevationChoice() const { return ArrayChoice::Of(owner, elevationIndex); }
  ArrayChoice ColorChoice() const { return ArrayChoice::Of(owner, 1 - elevationIndex); }
  Cube InputAsCube() const { return {owner, ElevationChoice().onCells}; }

  /// The ghost levels that give every node its neighbours. Cell centres need one more, because two
  /// pieces share no centre.
  int NeighborLevels() const { return ElevationChoice().onCells ? 2 : 1; }

  /// Before the input updates: fits the cube if that is due, and asks for the chosen layer alone.
  /// Returns the text of any fault, for the update to report, and then asks for as little as it
  /// can.
  std::string RequestLayerOrLeast();

  /// Prepares the updated input, unless it is prepared already.
  const std::shared_ptr<const Terrain>& Prepare();

  /// The range that the colour map is spread over in place of its own; empty unless each layer is
  /// fitted.
  const Interval& LayerRange() const { return layerRange; }

  Paint PaintFor(const Terrain& prepared, const Terrain::Part& part, const ArrayChoice& colors);

  /// Prepares the input and describes it. Faults are left for the next update to report.
  Assessment Assess(const ArrayChoice& colors);

private:
  std::optional<Slice> RequestLayer();
  Recipe CurrentRecipe() const;
  bool IsLayered() const;

  vtkAlgorithm* owner;
  int elevationIndex;
  ColorTableCache tables;
  std::shared_ptr<const Terrain> terrain;
  Interval layerRange;

  std::optional<CubeFit> fit;
  /// What the fit was made for; its slice stands for the axis.
  Recipe fittedRecipe;
  vtkMTimeType fittedTime = 0;
  bool terrainUsesFit = false;
};

} // namespace hillshade
