#pragma once

#include "Bridge/Data/Block.h"

namespace hillshade {

/// What the server tells the client about the data, so that it can choose a colour map and the
/// first look of a display.
struct DataSummary {
  bool valid = false;
  ArrayChoice elevation;
  /// The array that the colour map applies to; it has no name for heights taken from points.
  ArrayChoice colors;
  bool declaresDepths = false;
  bool colorsAreDirect = false;
  bool colorsAreHeights = false;
  /// Whether the colours are those of slopes or a drape, and not of an array of the input.
  bool isDerived = false;
  bool colorsAreSlopes = false;
  Interval range;
  /// Whether much of a map lies at exactly 0, as the sea does in SRTM.
  bool seaAtZero = false;
  /// For a cube: values that cut its data into equal shares.
  std::vector<double> quantiles;

  bool isCube = false;
  bool isBaked = false;
  bool hasOwnShape = false;
  double exaggeration = 1;

  std::string ToText() const;
  static DataSummary FromText(const std::string& text);
};

} // namespace hillshade
