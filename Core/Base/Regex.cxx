#include "Core/Base/Regex.h"

#include <map>
#include <regex>

namespace hillshade {

std::vector<std::string> Search(std::string_view text, const std::string& pattern) {
  thread_local std::map<std::string, std::regex> compiled;
  const auto entry = compiled.try_emplace(pattern, pattern, std::regex::icase).first;
  std::cmatch parts;
  std::regex_search(text.data(), text.data() + text.size(), parts, entry->second);
  return {parts.begin(), parts.end()};
}

} // namespace hillshade
