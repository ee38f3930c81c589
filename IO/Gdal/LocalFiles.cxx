#include "IO/Gdal/LocalFiles.h"

#include "Core/Base/Regex.h"
#include "Core/Base/Types.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/NetCdf/NetCdfAxes.h"
#include "IO/NetCdf/NetCdfLength.h"

#include <cpl_minixml.h>

#include <filesystem>
#include <map>
#include <set>

namespace hillshade::io {
namespace {

// Other drivers include clients of web services and databases, which a small local file can start.
constexpr const char* Drivers[] = {"VRT",     "GTiff", "HFA",  "SRTMHGT", "DTED",
                                   "USGSDEM", "GSAG",  "GSBG", "GS7BG",   "AAIGrid",
                                   "netCDF",  "PNG",   "JPEG", "XYZ",     nullptr};

std::string NameOf(GDALDriverH driver) {
  return driver ? GDALGetDriverShortName(driver) : "";
}

bool Exists(const std::string& path) {
  VSIStatBufL status;
  return VSIStatExL(path.c_str(), &status, VSI_STAT_EXISTS_FLAG) == 0;
}

std::string LocalName(const std::string& name) {
  constexpr const char* archives = "^(/vsi(zip|gzip|tar)/\\{?)*";
  constexpr const char* notAPath = "^/?vsi\\w+[/?\\\\]|^\\w\\w+:|://";
  constexpr std::size_t longestPath = 4096;
  if (name.size() > longestPath ||
      !Search(name.substr(Search(name, archives)[0].size()), notAPath).empty()) {
    throw Error("it refers to '" + name + "', which is not a local file. Only local files are " +
                "read; make a local copy with gdal_translate.");
  }
  return name;
}

/// GDAL fetches a variable's `crs` attribute if it is an address that also looks like a CRS.
void RequireLocalCrs(const GDALGroup& group) {
  for (const std::string& name : group.GetMDArrayNames()) {
    const auto variable = group.OpenMDArray(name);
    const std::string crs = variable ? TextAttribute(*variable, "crs") : "";
    const auto has = [&](const char* text) { return crs.find(text) != std::string::npos; };
    const bool address = has("/vsi") || crs.find("://") < crs.find('[');
    if (address && (has("+proj=") || has("GEOGCS") || has("PROJCS") || has("EPSG:"))) {
      throw Error("its CRS refers to '" + crs + "', which is not a local file.");
    }
  }
  for (const std::string& name : group.GetGroupNames()) {
    if (const auto inner = group.OpenGroup(name)) {
      RequireLocalCrs(*inner);
    }
  }
}

/// GDAL opens the files that a raster leads to with any driver, so each is checked here first.
class Inspector {
public:
  GDALDatasetUniquePtr Open(const std::string& path) {
    if (const std::string driver = DriverFor(path); driver == "VRT") {
      InspectMosaic(path);
    } else if (driver == "netCDF") {
      OpenLocalNetCdf(path);
    }
    InspectSideFiles(path);
    const GdalScope gdal;
    GDALDatasetUniquePtr dataset(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER, Drivers));
    gdal.Check(dataset != nullptr, "it is damaged, incomplete or not a regular grid");
    if (const char* overviews = dataset->GetMetadataItem("OVERVIEW_FILE", "OVERVIEWS")) {
      const std::string beside = ":::BASE:::";
      const std::string folder = CPLGetPath(path.c_str());
      InspectIfPresent(
          LocalName(STARTS_WITH_CI(overviews, beside.c_str())
                        ? CPLFormFilename(folder.c_str(), overviews + beside.size(), nullptr)
                        : overviews));
    }
    return dataset;
  }

private:
  void Inspect(const std::string& path) {
    if (!seen.insert(path).second) {
      return;
    }
    constexpr int deepest = 16;
    if (++depth > deepest) {
      throw Error("its files refer to each other in a circle.");
    }
    try {
      if (!Exists(path)) {
        throw Error("there is no such file.");
      }
      const std::string driver = DriverFor(path);
      if (driver.empty() || driver != NameOf(GDALIdentifyDriver(path.c_str(), nullptr))) {
        throw Error("it is not a raster in a local format.");
      }
      Open(path);
    } catch (const Error& error) {
      if (depth-- > 1) {
        throw;
      }
      throw Error("it depends on '" + path + "', and " + error.what());
    }
    --depth;
  }

  void InspectIfPresent(const std::string& path) {
    if (Exists(path)) {
      Inspect(path);
    }
  }

  /// The files that GDAL takes for `path`: it ignores the letter case of side files' names.
  std::vector<std::string> Namesakes(const std::string& path) {
    const std::string folder = CPLGetDirname(path.c_str());
    const auto [listing, isNew] = folders.try_emplace(folder);
    const CPLStringList names(isNew ? VSIReadDir(folder.c_str()) : nullptr);
    for (int index = 0; index < names.size(); ++index) {
      listing->second[CPLString(names[index]).tolower()].push_back(folder + "/" + names[index]);
    }
    std::vector<std::string> found =
        listing->second[CPLString(CPLGetFilename(path.c_str())).tolower()];
    // A folder may be impossible to list.
    if (found.empty() && Exists(path)) {
      found.push_back(path);
    }
    return found;
  }

  void InspectSideFiles(const std::string& path) {
    for (const char* ending : {".ovr", ".OVR", ".msk", ".MSK"}) {
      for (const std::string& side : Namesakes(path + ending)) {
        Inspect(side);
      }
    }
    // Many programs write .aux files. GDAL opens only those that begin as Erdas files do.
    const std::string stem = std::filesystem::path(path).replace_extension().string();
    for (const std::string& side : {path + ".aux", path + ".AUX", stem + ".aux", stem + ".AUX"}) {
      constexpr const char* erdas[] = {"HFA", nullptr};
      if (Exists(side) && GDALIdentifyDriverEx(side.c_str(), 0, erdas, nullptr) &&
          NameOf(GDALIdentifyDriver(side.c_str(), nullptr)) != erdas[0]) {
        throw Error("its side file '" + side + "' is not what it claims to be.");
      }
    }
  }

  void InspectMosaic(const std::string& path) {
    const GdalScope gdal;
    const CPLXMLTreeCloser tree(CPLParseXMLFile(path.c_str()));
    gdal.Check(tree != nullptr, "its XML is damaged or incomplete");
    // GDAL looks for the sources beside the target of a link.
    const std::string target =
        std::filesystem::is_symlink(path) ? std::filesystem::canonical(path).string() : path;
    InspectNodes(tree.get(), CPLGetPath(target.c_str()));
  }

  void InspectNodes(const CPLXMLNode* node, const std::string& folder) {
    for (; node; node = node->psNext) {
      if (node->eType != CXT_Element && node->eType != CXT_Attribute) {
        continue;
      }
      const auto is = [node](const char* name) { return EQUAL(node->pszValue, name); };
      const char* text = CPLGetXMLValue(node, nullptr, "");
      if (is("PixelFunctionCode") || (is("PixelFunctionLanguage") && !EQUAL(text, "C"))) {
        throw Error("it asks to run code, which is never done.");
      }
      const bool plainBand =
          EQUAL(text, "VRTSourcedRasterBand") || EQUAL(text, "VRTDerivedRasterBand");
      if ((is("subClass") && !plainBand) || is("ArraySource") || is("Group") ||
          (is("key") && STARTS_WITH_CI(text, "ROOT_PATH"))) {
        throw Error(std::string("it is not a plain mosaic: it uses ") +
                    (*text ? text : node->pszValue) + ". Convert it with gdal_translate.");
      }
      if (is("SourceFilename")) {
        InspectSource(text, CPLGetXMLValue(node, "relativeToVRT", "0"), folder);
      }
      InspectNodes(node->psChild, folder);
    }
  }

  void InspectSource(std::string name, const std::string& relative, const std::string& folder) {
    if (relative != "0" && relative != "1") {
      throw Error("its relativeToVRT is '" + relative + "' instead of 0 or 1.");
    }
    constexpr const char* netCdfVariable = R"re(^NETCDF:"([^"]{1,2000})":/?\w[\w/.-]{0,255}$)re";
    if (const auto parts = Search(name, netCdfVariable); !parts.empty()) {
      name = parts[1];
    }
    name = LocalName(name);
    Inspect(relative == "1" ? LocalName(CPLProjectRelativeFilename(folder.c_str(), name.c_str()))
                            : name);
  }

  std::set<std::string> seen;
  /// The paths in each folder, by their names in lower case.
  std::map<std::string, std::map<std::string, std::vector<std::string>>> folders;
  int depth = 0;
};

} // namespace

std::string DriverFor(const std::string& path) {
  const GdalScope gdal;
  return NameOf(GDALIdentifyDriverEx(path.c_str(), GDAL_OF_RASTER, Drivers, nullptr));
}

GDALDatasetUniquePtr OpenLocalRaster(const std::string& path) {
  const GdalScope gdal;
  return Inspector().Open(path);
}

GDALDatasetUniquePtr OpenLocalNetCdf(const std::string& path) {
  if (!std::filesystem::exists(path)) {
    throw Error("netCDF cannot be read inside an archive. Unpack it.");
  }
  RequireWholeNetCdf(path);
  constexpr const char* drivers[] = {"netCDF", nullptr};
  const GdalScope gdal;
  GDALDatasetUniquePtr dataset(GDALDataset::Open(path.c_str(), GDAL_OF_MULTIDIM_RASTER, drivers));
  gdal.Check(dataset && dataset->GetRootGroup(), "it is damaged or incomplete");
  RequireLocalCrs(*dataset->GetRootGroup());
  return dataset;
}

} // namespace hillshade::io
