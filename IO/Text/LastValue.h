#pragma once

#include "Core/Base/Types.h"

#include <string>
#include <string_view>

namespace hillshade::io {

/// Judges whether a text that stops in a number has lost digits, by the numbers before it.
class LastValue {
public:
  void Add(std::string_view number);
  bool IsCutShort() const;

  /// As the header spells it.
  std::string noData;
  std::string text;

private:
  Index others = 0;
  std::size_t fewestDecimals = std::string::npos;
  std::size_t fewestCharacters = std::string::npos;
};

} // namespace hillshade::io
