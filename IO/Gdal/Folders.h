#pragma once

#include <cpl_string.h>

#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace hillshade::io {

/// Lists each folder once. GDAL would list it for each file that it opens, in search of side files.
/// Any thread may ask.
class Folders {
public:
  /// The names beside `path` that begin as its own does without the extension, in any letter case.
  /// Empty if the folder cannot be listed.
  CPLStringList SiblingsOf(const std::string& path);

  /// The files that GDAL takes for `path`: it ignores the letter case of side files' names.
  std::vector<std::string> Namesakes(const std::string& path);

private:
  /// The names in a folder, by their lower case.
  using Listing = std::multimap<std::string, std::string>;
  const Listing& ListingAround(const std::string& path);

  std::mutex mutex;
  std::map<std::string, Listing> listings;
};

bool Exists(const std::string& path);

/// In lower case, with its dot.
std::string ExtensionOf(const std::string& path);

} // namespace hillshade::io
