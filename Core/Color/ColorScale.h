#pragma once

#include "Core/Color/ColorTable.h"

namespace hillshade {

/// How values are moved before a colour map sees them. The map itself is never edited.
struct ColorScale {
  /// The height of contour bands, or 0.
  double interval = 0;
  /// To equalise: the data's values at evenly spaced ranks, from its least to its greatest.
  std::vector<double> quantiles;

  bool IsPlain() const { return interval <= 0 && quantiles.size() < 2; }
  bool operator==(const ColorScale& other) const {
    return interval == other.interval && quantiles == other.quantiles;
  }
};

/// `map` over the same range, with equal shares of the data for equal parts of it, and with the
/// colour of each band's middle throughout the band. A step at 0, such as a coast, stays in place.
ColorMap Rescaled(const ColorMap& map, const ColorScale& scale);

/// `map`, transparent at values that are at most `threshold`.
ColorMap Above(double threshold, ColorMap map);

} // namespace hillshade
