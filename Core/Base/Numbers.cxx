#include "Core/Base/Numbers.h"

#include <cpl_conv.h>

#include <cmath>
#include <string>

namespace hillshade {
namespace {

// libc++ has no std::from_chars for doubles. GDAL's parser alone would also take "nan" and "0x1".
double DecimalValue(std::string_view number) {
  return CPLAtof(std::string(number).c_str());
}

} // namespace

bool IsNumber(std::string_view text) {
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto skipEither = [&](char one, char other) {
    const bool found = at != end && (*at == one || *at == other);
    at += found ? 1 : 0;
    return found;
  };
  const auto skipDigits = [&] {
    const char* first = at;
    while (at != end && *at >= '0' && *at <= '9') {
      ++at;
    }
    return at - first;
  };
  skipEither('-', '+');
  const auto whole = skipDigits();
  const auto decimals = skipEither('.', '.') ? skipDigits() : 0;
  const bool scaled = skipEither('e', 'E');
  if (scaled) {
    skipEither('-', '+');
    // Windows writes three digits of exponent.
    at += end - at > 2 && *at == '0' ? 1 : 0;
  }
  const auto exponent = scaled ? skipDigits() : 0;
  if (at != end || whole + decimals == 0 || (scaled && exponent == 0)) {
    return false;
  }
  const bool cannotOverflow = whole <= 200 && exponent <= 2;
  return cannotOverflow || std::isfinite(DecimalValue(text));
}

std::optional<double> ParseNumber(std::string_view text) {
  return IsNumber(text) ? std::optional(DecimalValue(text)) : std::nullopt;
}

} // namespace hillshade
