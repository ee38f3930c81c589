#include "IO/Gdal/BandFile.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Gdal/LocalFiles.h"
#include "IO/NetCdf/NetCdfFile.h"
#include "IO/Raster/Raster.h"
#include "IO/Text/TextGrid.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace hillshade::io {
namespace {

std::string ExtensionOf(const std::string& path) {
  return CPLString(std::filesystem::path(path).extension().string()).tolower();
}

/// An absolute path, which GDAL cannot take for a URL or a connection string.
std::string ReadablePath(const std::string& fileName) {
  const std::filesystem::file_status status = std::filesystem::status(fileName);
  if (!std::filesystem::exists(status)) {
    throw Error("there is no such file.");
  }
  if (!std::filesystem::is_regular_file(status)) {
    throw Error("it is a folder or a device, not a file.");
  }
  if (!std::ifstream(fileName)) {
    throw Error(std::string(std::strerror(errno)) + ".");
  }
  if (std::filesystem::file_size(fileName) == 0) {
    throw Error("it is empty.");
  }
  return std::filesystem::absolute(fileName).string();
}

std::string OnlyRasterIn(const std::string& zip) {
  const std::string folder = "/vsizip/" + zip;
  const CPLStringList members(VSIReadDirRecursive(folder.c_str()));
  std::vector<std::string> rasters;
  for (int index = 0; index < members.size(); ++index) {
    const std::string path = folder + "/" + members[index];
    const std::string extension = ExtensionOf(path);
    // GDAL opens these as rasters, but they are side files, or NASADEM's scene counts and masks.
    const bool accessory = extension == ".ovr" || extension == ".msk" || extension == ".aux" ||
                           extension == ".rrd" || extension == ".num" || extension == ".swb";
    if (!accessory && !DriverFor(path).empty()) {
      rasters.push_back(path);
    }
  }
  if (rasters.size() != 1) {
    throw Error(members.empty() ? "it is a damaged or incomplete zip archive."
                                : "the archive holds " + std::to_string(rasters.size()) +
                                      " rasters instead of one. Unpack it.");
  }
  return rasters[0];
}

[[noreturn]] void RejectUnknownFormat(const std::string& extension) {
  if (extension == ".hgt") {
    throw Error("it is not a whole SRTM tile, or has lost the name, such as N42E001.hgt, that "
                "gives its position.");
  }
  const std::string cause = "it is not a raster in a known format, or is damaged.";
  if (extension != ".tif" && extension != ".tiff") {
    throw NotARaster(cause);
  }
  throw Error(cause);
}

} // namespace

std::unique_ptr<RasterFile> OpenRasterFile(const std::string& fileName) {
  const GdalScope gdal;
  std::string path = ReadablePath(fileName);
  std::string extension = ExtensionOf(path);
  if (extension == ".zip") {
    path = OnlyRasterIn(path);
    extension = ExtensionOf(path);
  } else if (extension == ".gz") {
    extension = ExtensionOf(std::filesystem::path(path).stem().string());
    path = "/vsigzip/" + path;
  }

  const std::string driver = DriverFor(path);
  if (driver == "netCDF") {
    return OpenNetCdfFile(path);
  }
  // GDAL's XYZ driver is willing to try any table of numbers.
  if (driver == "XYZ" && (extension == ".csv" || extension == ".tsv" || extension == ".txt")) {
    throw NotARaster("it is a table. If it holds a grid, rename it to .xyz.");
  }
  if (driver == "AAIGrid" || driver == "XYZ" ||
      (driver.empty() && (extension == ".asc" || extension == ".xyz"))) {
    return BandFileOf(OpenTextGrid(path));
  }
  if (driver.empty()) {
    RejectUnknownFormat(extension);
  }
  return BandFileOf(OpenLocalRaster(path));
}

bool IsWorthClaiming(const std::string& fileName) {
  std::unique_ptr<RasterFile> file;
  try {
    file = OpenRasterFile(fileName);
    return file->Open(file->Variables().front(), 1)->georeferenced;
  } catch (const NotARaster&) {
    return false;
  } catch (const std::exception&) {
    // ParaView has no reader for such grids, and opens a TIFF with the same library as GDAL.
    constexpr const char* oursAlone[] = {".hgt", ".zip", ".gz",   ".asc",
                                         ".xyz", ".tif", ".tiff", nullptr};
    return !file && CSLFindString(oursAlone, ExtensionOf(fileName).c_str()) >= 0;
  }
}

} // namespace hillshade::io
