#pragma once

#include "Core/ColorFiles/Lines.h"

namespace hillshade::colorfiles {

/// A list of values with a colour each, as gdaldem, GRASS and QGIS have it.
class Ramp {
public:
  struct Entry {
    ColorStop stop;
    /// For a category.
    std::string value;
    std::string label;
  };

  /// By QGIS's word: INTERPOLATED, which is the default, DISCRETE or EXACT.
  void SetKind(const Line& line, std::string_view word);

  /// A number, or the "inf" that ends the last class.
  double ValueOf(const Line& line, std::string_view field) const;

  /// Gives the file its stops or its categories.
  void Finish(ColorFile& file) const;

  std::vector<Entry> entries;

private:
  enum class Kind { Interpolated, Discrete, Exact };
  Kind kind = Kind::Interpolated;
};

} // namespace hillshade::colorfiles
