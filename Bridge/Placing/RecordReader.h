#pragma once

#include "Core/Base/Types.h"

#include <cpl_vsi.h>

#include <string>
#include <vector>

namespace hillshade {

/// `text` if it is UTF-8, and otherwise recoded from `encoding`. Throws if it is neither.
std::string AsUtf8(const std::string& text, const std::string& encoding);

/// Splits the lines of a CSV file into fields. GDAL's own reader takes any quote for the start of a
/// text, and so the seconds of an angle too.
class RecordReader {
public:
  /// `otherwise` is the encoding of lines that are not UTF-8.
  RecordReader(VSILFILE* opened, char between, std::string otherwise)
      : file(opened), separator(between), encoding(std::move(otherwise)) {}

  /// Returns false at the end. If `spansLines`, a text in quotes may.
  bool Read(std::vector<std::string>& fields, bool spansLines);

  /// The number of the last line that was read.
  Index line = 0;

private:
  bool AppendLine(std::string& text);

  VSILFILE* file;
  char separator;
  std::string encoding;
};

} // namespace hillshade
