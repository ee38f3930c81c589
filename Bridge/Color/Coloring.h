#pragma once

#include "Bridge/Color/ColorTables.h"
#include "Bridge/Color/Painting.h"
#include "Bridge/Pipeline/PreparedInput.h"

#include <vtkAlgorithm.h>
#include <vtkDoubleArray.h>
#include <vtkNew.h>
#include <vtkScalarsToColors.h>

namespace hillshade {

/// A display's texture. It colours a terrain that has texture coordinates, unless slopes or a drape
/// do.
struct TextureChoice {
  /// A vtkTexture, whose input is the image.
  vtkSmartPointer<vtkAlgorithm> image;
  TextureSampling sampling;
};

/// Turns a terrain's values into colours, and keeps what that takes until it changes: a derived
/// field, the quantiles that equalise, and the map's table. All ranks use it together.
class Coloring {
public:
  /// `current` must outlive this.
  Coloring(vtkAlgorithm* algorithm, const Settings& current, DrapeSampling drapes)
      : owner(algorithm), settings(current), sampling(drapes) {}

  /// Without a name, the heights are coloured.
  ArrayChoice array;
  vtkSmartPointer<vtkScalarsToColors> map;
  TextureChoice texture;
  /// The colours under a drape. `array` and `map` are then the drape's in a display.
  ArrayChoice terrainArray;
  vtkSmartPointer<vtkScalarsToColors> terrainMap;

  /// Prepares the input, and then its colours.
  ColoredTerrain Prepare(PreparedInput& input);

  /// Follows an edit that needs no new input: finds the voids of the array, and equalises the
  /// colours or stops. Prepare does it too.
  void Refresh(const ColoredTerrain& subject, const PreparedInput& input);

  Painting PaintingOf(const ColoredTerrain& subject);
  Paint PaintFor(const ColoredTerrain& subject, const Part& part) {
    return PaintingOf(subject).AtNodes(subject, part);
  }

  /// Whether the terrain's own colours show under a drape.
  bool ShowsTerrain(const ColoredTerrain& subject) const;

  /// For the panel; empty, or clauses that start with a comma.
  std::string Describe() const;

  /// The range to fit a map to for the slopes or the drape last prepared, over all layers and
  /// times. Call it outside an update, since it may read them.
  Interval RangeOfDerived(const PreparedInput& input);

  /// What the colours are equalised by, for the client's legend.
  vtkDoubleArray* Quantiles() const { return quantileArray; }

  /// The last Prepare's ColoredTerrain::fittedRange, for the client; reversed if that is empty.
  const std::array<double, 2>& FittedRange() const { return fitted; }

private:
  /// Nothing if the terrain is coloured by an array alone.
  std::optional<DerivedField::Choice> ChooseDerivedField(const Terrain& terrain);
  Interval RangeOverTime(const PreparedInput& input);
  Interval AboveThreshold(const Interval& range) const;
  void PrepareDerivedField(const std::shared_ptr<const Terrain>& terrain);
  void FindVoids(const ColoredTerrain& subject);
  void Equalize(const ColoredTerrain& subject, const PreparedInput& input);
  bool DrapeChangesWithTime() const;
  void UseQuantiles(std::vector<double> values);

  vtkAlgorithm* owner;
  const Settings& settings;
  DrapeSampling sampling;
  std::shared_ptr<const DerivedField> derived;
  /// What that shares with the next strip, and the stamp of their source.
  std::shared_ptr<const DerivedField::Common> ofStrips;
  vtkMTimeType stripsStamp = 0;
  ColorTableCache tables;
  ColorTableCache terrainTables;
  std::array<double, 2> fitted = {1, 0};

  /// The drape's range over time, and what it was found for: the last edits of both inputs, the
  /// array and its component.
  using DrapeVersion = std::tuple<vtkMTimeType, vtkMTimeType, ArrayChoice, int>;
  DrapeVersion drapeVersion;
  Interval drapeRange;

  Voids voidsInUse;
  /// Of the terrain's own array.
  Voids voids;
  /// The stamp of the terrain that they were found in, the array and its component.
  std::tuple<vtkMTimeType, ArrayChoice, int> voidsFoundFor;

  std::vector<double> quantiles;
  vtkNew<vtkDoubleArray> quantileArray;
};

} // namespace hillshade
