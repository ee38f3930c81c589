#include "IO/Gdal/Folders.h"

#include <filesystem>

namespace hillshade::io {

const Folders::Listing& Folders::ListingAround(const std::string& path) {
  const std::scoped_lock lock(mutex);
  const auto [listing, isNew] = listings.try_emplace(CPLGetDirname(path.c_str()));
  const CPLStringList names(isNew ? VSIReadDir(listing->first.c_str()) : nullptr);
  for (int index = 0; index < names.size(); ++index) {
    listing->second.emplace(CPLString(names[index]).tolower(), names[index]);
  }
  return listing->second;
}

CPLStringList Folders::SiblingsOf(const std::string& path) {
  const Listing& listing = ListingAround(path);
  const std::string stem = CPLString(CPLGetBasename(path.c_str())).tolower();
  CPLStringList siblings;
  for (auto name = listing.lower_bound(stem);
       name != listing.end() && name->first.compare(0, stem.size(), stem) == 0; ++name) {
    siblings.AddString(name->second.c_str());
  }
  return siblings;
}

std::vector<std::string> Folders::Namesakes(const std::string& path) {
  const auto [begin, end] =
      ListingAround(path).equal_range(CPLString(CPLGetFilename(path.c_str())).tolower());
  std::vector<std::string> found;
  for (auto name = begin; name != end; ++name) {
    found.push_back(std::string(CPLGetDirname(path.c_str())) + "/" + name->second);
  }
  // A folder may be impossible to list.
  if (found.empty() && Exists(path)) {
    found.push_back(path);
  }
  return found;
}

bool Exists(const std::string& path) {
  VSIStatBufL status;
  return VSIStatExL(path.c_str(), &status, VSI_STAT_EXISTS_FLAG) == 0;
}

std::string ExtensionOf(const std::string& path) {
  return CPLString(std::filesystem::u8path(path).extension().u8string()).tolower();
}

} // namespace hillshade::io
