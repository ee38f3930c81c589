#include "IO/Raster/RasterFile.h"

#include "Core/Base/Regex.h"
#include "IO/Gdal/BandFile.h"
#include "IO/Gdal/Container.h"
#include "IO/Gdal/Drivers.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/NetCdf/NetCdfFile.h"
#include "IO/NetCdf/NetCdfLength.h"
#include "IO/Text/TextGrid.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace hillshade::io {
namespace {

/// An absolute path, which GDAL cannot take for a URL or a connection string.
std::string ReadablePath(const std::string& fileName) {
  const auto path = std::filesystem::u8path(fileName);
  const std::filesystem::file_status status = std::filesystem::status(path);
  if (!std::filesystem::exists(status)) {
    throw Error("there is no such file.");
  }
  // An ArcGrid or a Zarr is a folder.
  if (std::filesystem::is_directory(status)) {
    return std::filesystem::canonical(path).u8string();
  }
  if (!std::filesystem::is_regular_file(status)) {
    throw Error("it is a device, not a file.");
  }
  if (!std::ifstream(path)) {
    throw Error(std::string(std::strerror(errno)) + ".");
  }
  if (std::filesystem::file_size(path) == 0) {
    throw Error("it is empty.");
  }
  return std::filesystem::absolute(path).u8string();
}

/// Leaves out the side files that GDAL would open too, and NASADEM's scene counts and masks.
std::vector<std::string> RastersAmong(const std::string& folder, const CPLStringList& names,
                                      Folders& folders) {
  constexpr const char* accessory = R"(\.(ovr|msk|aux|rrd|num|swb|hdr|prj|stx|sta|clr|xml|..w|)"
                                    R"(sgrd|mgrd))";
  std::vector<std::string> rasters;
  for (int index = 0; index < names.size(); ++index) {
    const std::string path = folder + "/" + names[index];
    const std::string extension = ExtensionOf(path);
    if ((extension == ".raw" || !Matches(extension, accessory)) &&
        !DriverFor(path, folders).empty()) {
      rasters.push_back(path);
    }
  }
  return rasters;
}

std::string OnlyRasterIn(const std::string& zip, Folders& folders) {
  const std::string folder = "/vsizip/" + zip;
  const CPLStringList members(VSIReadDirRecursive(folder.c_str()));
  const std::vector<std::string> rasters = RastersAmong(folder, members, folders);
  if (rasters.size() != 1) {
    throw Error(members.empty() ? "it is a damaged or incomplete zip archive."
                                : "the archive holds " + std::to_string(rasters.size()) +
                                      " rasters instead of one. Unpack it.");
  }
  return rasters[0];
}

/// GDAL opens most raw rasters by their data, and people by their header.
std::string DataOfHeader(const std::string& header, Folders& folders) {
  const std::string stem = CPLGetBasename(header.c_str());
  const CPLStringList siblings = folders.SiblingsOf(header);
  CPLStringList namesakes;
  for (int index = 0; index < siblings.size(); ++index) {
    if (stem == siblings[index] || stem == CPLGetBasename(siblings[index])) {
      namesakes.AddString(siblings[index]);
    }
  }
  std::vector<std::string> rasters = RastersAmong(CPLGetPath(header.c_str()), namesakes, folders);
  const auto hasOwnHeader = [&](const std::string& path) {
    return !Matches(DriverFor(path, folders), "ENVI|EHdr|GenBin|SAGA");
  };
  rasters.erase(std::remove_if(rasters.begin(), rasters.end(), hasOwnHeader), rasters.end());
  return rasters.size() == 1 ? rasters[0] : header;
}

[[noreturn]] void RejectUnknownFormat(const std::string& path, const std::string& extension,
                                      Folders& folders) {
  if (extension == ".hgt") {
    throw Error("it is not a whole SRTM tile, or has lost the name, such as N42E001.hgt, that "
                "gives its position.");
  }
  if (Matches(extension, R"(\.(bil|bip|bsq|flt|sdat))")) {
    const std::string header =
        CPLResetExtension(path.c_str(), extension == ".sdat" ? "sgrd" : "hdr");
    throw Error("its header '" + header + "' is " +
                (folders.Namesakes(header).empty() ? "missing." : "damaged, or of another file."));
  }
  // Some drivers know a file only by opening it, and then say what it lacks.
  const GdalScope gdal;
  OpenWith("", path, folders.SiblingsOf(path));
  gdal.Check(true, "it is damaged or incomplete");
  if (std::filesystem::is_directory(std::filesystem::u8path(path))) {
    throw Error("it is a folder, not a raster. Choose the files in it.");
  }
  const std::string cause = "it is not a raster in a known format, or is damaged.";
  if (extension != ".tif" && extension != ".tiff") {
    throw NotARaster(cause);
  }
  throw Error(cause);
}

/// The grid of some files has no coordinates, only a geotransform among its attributes.
std::unique_ptr<RasterFile> OpenNetCdf(const std::string& path,
                                       const std::shared_ptr<Folders>& folders) {
  try {
    return OpenNetCdfFile(path);
  } catch (const NotARaster&) {
    try {
      auto file = OpenGdalFile(path, folders);
      if (file->Variables().front() == HeightsName && file->Open(HeightsName, 1)->georeferenced) {
        return file;
      }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the first cause is the true one
    }
    throw;
  }
}

} // namespace

std::unique_ptr<RasterFile> OpenRasterFile(const std::string& fileName,
                                           const std::shared_ptr<Folders>& folders) {
  const GdalScope gdal;
  std::string path = ReadablePath(fileName);
  std::string extension = ExtensionOf(path);
  if (extension == ".zip") {
    path = OnlyRasterIn(path, *folders);
    extension = ExtensionOf(path);
  } else if (extension == ".gz") {
    extension = ExtensionOf(std::filesystem::u8path(path).stem().u8string());
    path = "/vsigzip/" + path;
  } else if (extension == ".hdr" || extension == ".sgrd") {
    path = DataOfHeader(path, *folders);
  }

  const std::string driver = DriverFor(path, *folders);
  if (driver == "netCDF" || (driver.empty() && IsCdf5(path))) {
    return OpenNetCdf(path, folders);
  }
  // GDAL's XYZ driver is willing to try any table of numbers.
  if (driver == "XYZ" && Matches(extension, R"(\.(csv|tsv|txt))")) {
    throw NotARaster("it is a table. If it holds a grid, rename it to .xyz.");
  }
  if (driver == "AAIGrid" || driver == "XYZ" ||
      (driver.empty() && (extension == ".asc" || extension == ".xyz"))) {
    return BandFileOf(OpenTextGrid(path, *folders), nullptr);
  }
  if (driver.empty()) {
    RejectUnknownFormat(path, extension, *folders);
  }
  return OpenGdalFile(path, folders);
}

bool IsWorthClaiming(const std::string& fileName) {
  std::unique_ptr<RasterFile> file;
  try {
    const auto folders = std::make_shared<Folders>();
    // Under any other name, a table of numbers is more likely meant for another reader.
    if (!Matches(ExtensionOf(fileName), R"(\.(xyz|asc|dem|grd))") &&
        DriverFor(ReadablePath(fileName), *folders) == "XYZ") {
      return false;
    }
    file = OpenRasterFile(fileName, folders);
    return file->Open(file->Variables().front(), 1)->georeferenced;
  } catch (const NotARaster&) {
    return false;
  } catch (const std::exception&) {
    // ParaView has no reader for such grids, and opens a TIFF with the same library as GDAL.
    return !file && Matches(ExtensionOf(fileName),
                            R"(\.(hgt|zip|gz|asc|xyz|tiff?|bil|bip|bsq|flt|sdat|bag))");
  }
}

} // namespace hillshade::io
