#pragma once

#include <filesystem>
#include <string>

namespace hillshade {

/// A new raster file beside its target, which is removed unless it comes to replace the target.
class DraftFile {
public:
  /// Throws Error if the target cannot be replaced.
  explicit DraftFile(const std::string& fileName);
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  ~DraftFile();

  /// Absolute, so that GDAL cannot take it for an address.
  std::string Path() const { return path.u8string(); }
  void Commit() const;

private:
  std::filesystem::path name;
  /// The same, past any links.
  std::filesystem::path target;
  std::filesystem::path path;
};

} // namespace hillshade
