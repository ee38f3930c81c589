#pragma once

#include "Bridge/Data/Block.h"

namespace hillshade {

/// The arrays of Terrain Attributes, in the order in which a display prefers them.
inline constexpr std::array<const char*, 8> AttributeArrays = {
    "slope",        "sky_view",        "openness", "aspect",
    "local_relief", "local_dominance", "texture",  "negative_openness"};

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
  /// If the terrain's own colours show under a drape, the text of their summary.
  std::string underDrape;
  /// The one of AttributeArrays whose kind of values they are, if any.
  std::string attribute;
  Interval range;
  /// Whether much of a map lies at exactly 0, as the sea does in SRTM.
  bool seaAtZero = false;
  /// For a cube: values that cut its data into equal shares.
  std::vector<double> quantiles;

  /// Whether the range is over several layers or times.
  bool isLayered = false;
  /// Whether the heights stand for another quantity, as in most cubes and time series.
  bool isCube = false;
  bool isBaked = false;
  bool hasOwnShape = false;
  double exaggeration = 1;

  /// Whether the range reaches well into both signs.
  bool IsSigned() const {
    return std::min(-range.low, range.high) > 0.1 * range.Length() && !range.Empty();
  }

  std::string ToText() const;
  static DataSummary FromText(const std::string& text);
};

} // namespace hillshade
