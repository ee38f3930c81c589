#include "IO/Text/LastValue.h"

#include "IO/Text/TextFields.h"

namespace hillshade::io {
namespace {

/// The characters from the decimal mark on, with any exponent.
std::size_t DecimalsOf(std::string_view number) {
  return number.size() - std::min(number.size(), number.find_first_of(".,"));
}

} // namespace

void LastValue::Add(std::string_view number) {
  if (text != noData && !MeansMissing(text)) {
    ++others;
    fewestDecimals = std::min(fewestDecimals, DecimalsOf(text));
    fewestCharacters = std::min(fewestCharacters, text.size());
  }
  text = number;
}

bool LastValue::IsCutShort() const {
  if (text == noData || MeansMissing(text)) {
    return false;
  }
  // A few numbers may well be typed in different lengths.
  constexpr Index showsDecimals = 5;
  constexpr Index showsLength = 20;
  const bool startsNoData = text.size() > 1 && text[0] == '-' && noData.rfind(text, 0) == 0;
  return startsNoData || (others >= showsDecimals && DecimalsOf(text) < fewestDecimals) ||
         (others >= showsLength && text.size() < fewestCharacters);
}

} // namespace hillshade::io
