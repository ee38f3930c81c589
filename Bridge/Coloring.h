#pragma once

#include "Bridge/ColorTables.h"
#include "Bridge/Overlay.h"

#include <vtkDoubleArray.h>
#include <vtkNew.h>

namespace hillshade {

/// What a terrain's colours need beyond an array and a map, kept until it changes: an overlay, and
/// the quantiles that equalise. All ranks use it together.
class Coloring {
public:
  /// Set by those that take a drape.
  std::optional<ArrayChoice> drapeArray;
  Refiner refine;

  /// Null while the terrain is coloured by one of its own arrays.
  std::shared_ptr<const Overlay> overlay;

  void PrepareOverlay(vtkAlgorithm* consumer, const std::shared_ptr<const Terrain>& terrain,
                      bool slopes, vtkScalarsToColors* map);

  /// Equalises for the overlay, else for the array `colors`.
  void Equalize(const std::shared_ptr<const Terrain>& terrain, const ArrayChoice& colors,
                int component);
  /// None to stop equalising.
  void UseQuantiles(std::vector<double> values);

  const std::vector<double>& Quantiles() const { return quantiles; }
  /// The same, for the client's legend.
  vtkDoubleArray* QuantileArray() const { return quantileArray; }

  /// The range to fit a colour map to.
  Interval OverlayRange() const;

private:
  std::vector<double> quantiles;
  vtkNew<vtkDoubleArray> quantileArray;
  /// What they were found for: an overlay, or a terrain and an array.
  std::weak_ptr<const void> equalized;
  ArrayChoice equalizedArray;
  int equalizedComponent = -1;
};

} // namespace hillshade
