#include "Core/Placing/Coordinates.h"

#include "Core/Base/Numbers.h"
#include "Core/Base/Regex.h"

#include <cpl_string.h>

#include <cctype>

namespace hillshade {
namespace {

/// In lower case, without a unit in brackets and without all but letters.
std::string KeyOfTitle(const std::string& title) {
  std::string key;
  for (const unsigned char letter : title.substr(0, title.find_first_of("(["))) {
    if (std::isalnum(letter)) {
      key += static_cast<char>(std::tolower(letter));
    }
  }
  return key;
}

/// With the minus sign and the blanks of ASCII.
CPLString PlainSigns(const std::string& text) {
  CPLString plain(text);
  for (const auto& [sign, ascii] : {std::pair{"\u2212", "-"},
                                    {"\u2013", "-"},
                                    {"\u00a0", " "},
                                    {"\u202f", " "},
                                    {"\u2019", "'"}}) {
    plain.replaceAll(sign, ascii);
  }
  return plain;
}

} // namespace

int FitOfTitle(const std::string& title, int axis) {
  const std::string key = KeyOfTitle(title);
  const std::string angle =
      axis == 0 ? "(lon|lng|long|longitude|longitud)" : "(lat|latitude|latitud)";
  const std::string length = axis == 0 ? "(x|east|easting)" : "(y|north|northing)";
  constexpr std::size_t longest = 32;
  return key.size() > longest                                                           ? 0
         : Matches(key, "(decimal|dec|gps)?" + angle + "(dd|deg|degrees|wgs84|[en])?")  ? 2
         : Matches(key, "(point|utm|coord)?" + length + "(m|ft|coord|coordinate|utm)?") ? 1
                                                                                        : 0;
}

bool TitlesDegrees(const std::string& title) {
  return FitOfTitle(title, 0) == 2 || FitOfTitle(title, 1) == 2;
}

std::string Trimmed(const std::string& text) {
  return CPLString(text).replaceAll("\u00a0", " ").Trim();
}

bool MeansNoValue(const std::string& text) {
  constexpr const char* words[] = {"",     "-",   "\u2013", "\u2014", "na",   "n/a",
                                   "#n/a", "nan", "-nan",   "null",   "none", nullptr};
  return CSLFindString(words, text.c_str()) >= 0;
}

std::optional<double> ParseTypedNumber(const std::string& text) {
  if (const auto plain = ParseNumber(text)) {
    return plain;
  }
  constexpr std::size_t longest = 64;
  CPLString number = text.size() < longest ? PlainSigns(text) : CPLString();
  // The groups' separator is known by a second one, by another decimal mark, or as no mark at all.
  const auto groups = Search(
      number,
      R"(^[-+]?\d{1,3}(?:([ '])\d{3}(?:\1\d{3})*(?:[.,]\d*)?|(,)\d{3}(?:(?:,\d{3})+|(?:,\d{3})*\.\d*))"
      R"(|(\.)\d{3}(?:(?:\.\d{3})+|(?:\.\d{3})*,\d*))$)");
  if (!groups.empty()) {
    number.replaceAll(groups[1] + groups[2] + groups[3], "");
  }
  return ParseNumber(number.replaceAll(',', '.'));
}

bool CouldGroupThousands(const std::string& text, char mark) {
  return text.size() < 9 && text.find(mark) != std::string::npos &&
         Matches(text, R"([-+]?[1-9]\d{0,2}[.,]\d{3})");
}

std::optional<double> ParseAngle(const std::string& text, int axis) {
  if (const auto plain = ParseNumber(text)) {
    return plain;
  }
  constexpr std::size_t longest = 64;
  const std::string number = R"((\d+(?:[.,]\d+)?))";
  const std::string side = axis == 0 ? "([ew]?)" : "([ns]?)";
  const auto parts =
      Search(text.size() < longest ? PlainSigns(text) : CPLString(),
             "^" + side + " *([-+]?)" + number + "(?:(?: *(?:\u00b0|\u00ba|d|:) *| +)(?:" + number +
                 "(?:(?: *(?:'|\u2032|:) *| +)(?:" + number +
                 " *(?:\"|''|\u2033|\u201d)?)?)?)?)? *" + side + "$");
  if (parts.empty() || parts[1].size() + parts[2].size() + parts[6].size() > 1) {
    return std::nullopt;
  }
  const auto valueOf = [&](int part) {
    return ParseNumber(CPLString(parts[part]).replaceAll(',', '.')).value_or(0);
  };
  if (valueOf(4) >= 60 || valueOf(5) > 60) {
    return std::nullopt;
  }
  const bool negative =
      (parts[1] + parts[2] + parts[6]).find_first_of("-wWsS") != std::string::npos;
  return (valueOf(3) + valueOf(4) / 60 + valueOf(5) / 3600) * (negative ? -1 : 1);
}

} // namespace hillshade
