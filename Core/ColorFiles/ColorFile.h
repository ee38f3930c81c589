#pragma once

#include "Core/Color/ColorStops.h"

#include <map>
#include <string>
#include <string_view>

namespace hillshade {

/// A colour table of GMT, gdaldem, GRASS or QGIS.
struct ColorFile {
  struct Category {
    std::string value;
    std::string label;
    Rgb color;
  };

  /// It has either two stops or more, or categories.
  ColorStops stops;
  std::vector<Category> categories;
  /// Both sides of a hinged table that was stretched, since `stops` may hold one alone.
  ColorStops whole;
  /// Beyond the stops; without them the colours at the ends go on.
  std::optional<Rgb> below;
  std::optional<Rgb> above;
  std::optional<Rgb> missing;
  double missingOpacity = 1;
  /// Whether the stops are only proportions, because the data's range was not known.
  bool awaitsRange = false;
  /// What could not be kept, in words.
  std::vector<std::string> warnings;
};

/// By name in lower case.
using ColorNames = std::map<std::string, Rgb, std::less<>>;

/// ParaView sorts all the stops again for each one that it adds.
constexpr std::size_t MostColorStops = 2048;

/// Reads XML as a QGIS style, other `text` as GMT's format if `namedCpt` or if it can be nothing
/// else, and otherwise as gdaldem's. `names` are the web's, from which GMT's follow. `data` is the
/// range that percentages and GMT's master tables are spread over, and may be empty. Throws an
/// Error that names the line.
ColorFile ParseColorFile(std::string_view text, bool namedCpt, const ColorNames& names,
                         const Interval& data);

} // namespace hillshade
