#include "IO/LocalFiles.h"

#include "Core/Types.h"
#include "IO/GdalScope.h"

#include <cpl_minixml.h>

#include <filesystem>
#include <regex>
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
  static const std::regex archives("^(/vsi(zip|gzip|tar)/\\{?)+");
  static const std::regex notAPath("^/?vsi\\w+[/?\\\\]|^\\w\\w+:|://", std::regex::icase);
  constexpr std::size_t longestPath = 4096;
  if (name.size() > longestPath ||
      std::regex_search(std::regex_replace(name, archives, ""), notAPath)) {
    throw Error("it refers to '" + name + "', which is not a local file. Only local files are " +
                "read; make a local copy with gdal_translate.");
  }
  return name;
}

/// GDAL opens the files that a raster leads to with any driver, so each is checked here first.
class Inspector {
public:
  GDALDatasetUniquePtr Open(const std::string& path, CSLConstList options) {
    if (DriverFor(path) == "VRT") {
      InspectMosaic(path);
    }
    InspectSideFiles(path);
    const GdalScope gdal;
    GDALDatasetUniquePtr dataset(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER, Drivers, options));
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
      Open(path, nullptr);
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

  void InspectSideFiles(const std::string& path) {
    for (const char* ending : {".ovr", ".OVR", ".msk", ".MSK"}) {
      InspectIfPresent(path + ending);
    }
    // Many programs write .aux files. GDAL opens only those that begin as Erdas files do.
    for (const std::string ending : {"aux", "AUX"}) {
      for (const std::string& side :
           {std::string(path).append(".").append(ending),
            std::string(CPLResetExtension(path.c_str(), ending.c_str()))}) {
        constexpr const char* erdas[] = {"HFA", nullptr};
        if (Exists(side) && GDALIdentifyDriverEx(side.c_str(), 0, erdas, nullptr) &&
            NameOf(GDALIdentifyDriver(side.c_str(), nullptr)) != erdas[0]) {
          throw Error("its side file '" + side + "' is not what it claims to be.");
        }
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
    const std::string netCdf = "NETCDF:\"";
    if (name.rfind(netCdf, 0) == 0) {
      name = name.substr(netCdf.size(), name.find('"', netCdf.size()) - netCdf.size());
    }
    name = LocalName(name);
    Inspect(relative == "1" ? LocalName(CPLProjectRelativeFilename(folder.c_str(), name.c_str()))
                            : name);
  }

  std::set<std::string> seen;
  int depth = 0;
};

} // namespace

std::string DriverFor(const std::string& path) {
  const GdalScope gdal;
  return NameOf(GDALIdentifyDriverEx(path.c_str(), GDAL_OF_RASTER, Drivers, nullptr));
}

GDALDatasetUniquePtr OpenLocalRaster(const std::string& path, CSLConstList options) {
  const GdalScope gdal;
  return Inspector().Open(path, options);
}

} // namespace hillshade::io
