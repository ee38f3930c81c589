#include "Bridge/Data/DraftFile.h"

#include "Core/Base/Types.h"

#include <filesystem>
#include <random>
#include <system_error>

namespace hillshade {
namespace {

namespace fs = std::filesystem;

/// GDAL keeps a CRS there that GeoTIFF has no keys for.
constexpr const char* MetadataEnding = ".aux.xml";

fs::path WithEnding(fs::path path, const char* ending) {
  return path += ending;
}

} // namespace

DraftFile::DraftFile(const std::string& fileName)
    : name(fs::u8path(fileName)), target(fs::weakly_canonical(fs::absolute(name))) {
  const fs::path folder = target.parent_path();
  if (!fs::is_directory(folder)) {
    throw Error("its folder does not exist.");
  }
  const fs::file_status old = fs::status(target);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    throw Error("it is a folder or a device, not a file.");
  }
  if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
    throw Error("it is read-only.");
  }
  path = folder / (".hillshade-" + std::to_string(std::random_device()()) + ".part");
}

DraftFile::~DraftFile() {
  // The last is where GDAL's COG driver keeps the overviews meanwhile.
  for (const char* ending : {"", MetadataEnding, ".ovr.tmp"}) {
    std::error_code ignored;
    fs::remove(WithEnding(path, ending), ignored);
  }
}

void DraftFile::Commit() const {
  if (fs::exists(target)) {
    fs::permissions(path, fs::status(target).permissions());
  }
  fs::rename(path, target);
  // GIS programs would lay the old file's side files over the new one.
  for (const char* ending : {MetadataEnding, ".ovr", ".msk"}) {
    fs::remove(WithEnding(target, ending));
    fs::remove(WithEnding(name, ending));
  }
  if (fs::exists(WithEnding(path, MetadataEnding))) {
    fs::rename(WithEnding(path, MetadataEnding), WithEnding(name, MetadataEnding));
  }
}

} // namespace hillshade
