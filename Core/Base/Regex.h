#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hillshade {

// std::regex is kept behind these, as each file that uses it takes seconds longer to compile.

/// Where `pattern` first matches in `text`, in either case: the match, then its groups. Empty if it
/// does not. Keep `text` short, since the search recurses for each character.
std::vector<std::string> Search(std::string_view text, const std::string& pattern);

/// Whether `pattern` matches all of `text`, in either case.
inline bool Matches(std::string_view text, const std::string& pattern) {
  return !Search(text, "^(?:" + pattern + ")$").empty();
}

} // namespace hillshade
