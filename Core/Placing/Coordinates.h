#pragma once

#include <optional>
#include <string>

// Coordinates as people type them into a table.

namespace hillshade {

/// How well a column's title names x (axis 0) or y: 2 for a longitude or a latitude, 1 for another
/// usual title, and 0 if it does not.
int FitOfTitle(const std::string& title, int axis);
bool TitlesDegrees(const std::string& title);

/// Without the blanks at its ends, unbreakable ones included.
std::string Trimmed(const std::string& text);

/// Nothing, NA, a dash and the like.
bool MeansNoValue(const std::string& text);

/// With a decimal point or comma, and perhaps with its thousands in groups.
std::optional<double> ParseTypedNumber(const std::string& text);
/// Such as "1,234" for a comma, which ParseTypedNumber takes for the decimal mark.
bool CouldGroupThousands(const std::string& text, char mark);

/// A longitude (axis 0) or a latitude in degrees, from a number or such as 42°37'54"N.
std::optional<double> ParseAngle(const std::string& text, int axis);

} // namespace hillshade
