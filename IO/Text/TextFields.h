#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace hillshade::io {

/// Calls `visit` with each line of a file, without its ending. Returns whether the file stops
/// in the middle of a field, or right after it. Throws Error.
bool ForEachLine(const std::string& path, const std::function<void(std::string_view)>& visit);

/// Splits a line of numbers at semicolons, or at commas unless they are decimal marks, or else at
/// blanks. Fields lose their quotes and padding.
void SplitNumbers(std::string_view line, std::vector<std::string_view>& fields);

/// Splits a line of column titles, which may hold blanks and units, and makes them lower case.
std::vector<std::string> SplitTitles(std::string_view line);

/// NaN, NA, an empty field and the like.
bool MeansMissing(std::string_view field);

} // namespace hillshade::io
