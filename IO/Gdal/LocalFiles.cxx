#include "IO/Gdal/LocalFiles.h"

#include "IO/Gdal/Drivers.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Gdal/NamedFiles.h"
#include "IO/NetCdf/NetCdfAxes.h"
#include "IO/NetCdf/NetCdfLength.h"
#include "IO/Raster/Raster.h"

#include <rawdataset.h>

#include <filesystem>
#include <set>

namespace hillshade::io {
namespace {

/// GDAL reads zeros beyond the end of some raw formats, and of wide rows in any.
void RequireWholeRows(GDALDataset& dataset) {
  for (GDALRasterBand* band : dataset.GetBands()) {
    const auto* raw = dynamic_cast<RawRasterBand*>(band);
    // A packed band has fewer bytes than its offsets say, and a compressed one is slow to measure.
    if (!raw || !raw->GetFPL() || band->GetMetadataItem("NBITS", "IMAGE_STRUCTURE") ||
        STARTS_WITH(dataset.GetDescription(), "/vsi")) {
      continue;
    }
    const Index end = static_cast<Index>(raw->GetImgOffset()) +
                      std::max<Index>(0, Index{raw->GetLineOffset()} * (band->GetYSize() - 1)) +
                      std::max<Index>(0, Index{raw->GetPixelOffset()} * (band->GetXSize() - 1)) +
                      GDALGetDataTypeSizeBytes(band->GetRasterDataType());
    VSIFSeekL(raw->GetFPL(), 0, SEEK_END);
    if (const auto size = static_cast<Index>(VSIFTellL(raw->GetFPL())); size < end) {
      throw Error("it is incomplete: its header describes " + std::to_string(end) +
                  " bytes, and it has " + std::to_string(size) + ".");
    }
  }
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
  explicit Inspector(Folders& listings) : folders(listings) {}

  GDALDatasetUniquePtr Open(const std::string& path, const std::string& part = "") {
    const std::string driver = DriverFor(path, folders);
    if (driver == "VRT") {
      for (const std::string& source : SourcesOfVrt(path)) {
        Inspect(source);
      }
    } else if (driver == "netCDF") {
      OpenLocalNetCdf(path);
    } else if (ReachOf(driver) == Reach::NamedFiles) {
      InspectLabel(path);
    }
    InspectSideFiles(path);
    const GdalScope gdal;
    GDALDatasetUniquePtr dataset = part.empty() ? OpenWith(driver, path, folders.SiblingsOf(path))
                                                : OpenWith(driver, part, {});
    // A driver of vectors too declines in silence if it finds only those.
    if (!dataset && !gdal.HasFailed() && ExtensionOf(path) == ".gpkg") {
      throw NotARaster("it holds no raster.");
    }
    gdal.Check(dataset != nullptr, driver == "XYZ" || driver.empty()
                                       ? "it is damaged, incomplete or not a regular grid"
                                       : "it is damaged or incomplete, or a kind of " +
                                             FormatOf(driver) + " that GDAL does not read");
    RequireWholeRows(*dataset);
    // The side files of an ArcGrid are beside its folder.
    if (part.empty() && path != dataset->GetDescription()) {
      InspectSideFiles(LocalName(dataset->GetDescription()));
    }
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
      if (DriverFor(path, folders).empty()) {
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

  /// Most words of a label name nothing, and the data that it does name may be no raster by itself.
  void InspectLabel(const std::string& label) {
    seen.insert(label);
    for (const std::string& named : PathsInLabel(label)) {
      for (const std::string& path : folders.Namesakes(named)) {
        if (std::error_code failed;
            std::filesystem::is_directory(std::filesystem::u8path(path), failed) ||
            std::filesystem::equivalent(std::filesystem::u8path(path),
                                        std::filesystem::u8path(label), failed)) {
          continue;
        }
        if (const std::string driver = DriverFor(path, folders);
            driver == "netCDF" || driver == "GTiff" || ReachOf(driver) == Reach::NamedFiles) {
          Inspect(path);
        } else {
          InspectSideFiles(path);
        }
      }
    }
  }

  void InspectSideFiles(const std::string& path) {
    for (const char* ending : {".ovr", ".OVR", ".msk", ".MSK"}) {
      for (const std::string& side : folders.Namesakes(path + ending)) {
        Inspect(side);
      }
    }
    // Many programs write .aux files. GDAL opens only those that begin as Erdas files do.
    const std::string stem = std::filesystem::u8path(path).replace_extension().u8string();
    for (const std::string& side : {path + ".aux", path + ".AUX", stem + ".aux", stem + ".AUX"}) {
      constexpr const char* erdas[] = {"HFA", nullptr};
      if (Exists(side) && GDALIdentifyDriverEx(side.c_str(), 0, erdas, nullptr) &&
          DriverFor(side, folders) != erdas[0]) {
        throw Error("its side file '" + side + "' is not what it claims to be.");
      }
    }
  }

  Folders& folders;
  std::set<std::string> seen;
  int depth = 0;
};

} // namespace

GDALDatasetUniquePtr OpenLocalRaster(const std::string& path, Folders& folders,
                                     const std::string& part) {
  const GdalScope gdal;
  return Inspector(folders).Open(path, part);
}

std::shared_ptr<GDALDataset> OpenLocalNetCdf(const std::string& path) {
  if (!std::filesystem::exists(std::filesystem::u8path(path))) {
    throw Error("netCDF cannot be read inside an archive. Unpack it.");
  }
  RequireWholeNetCdf(path);
  constexpr const char* drivers[] = {"netCDF", nullptr};
  const GdalScope gdal;
  // GDAL knows CDF-5 only by this prefix.
  const std::string name = IsCdf5(path) ? "NETCDF:\"" + path + "\"" : path;
  GDALDatasetUniquePtr dataset(GDALDataset::Open(name.c_str(), GDAL_OF_MULTIDIM_RASTER, drivers));
  gdal.Check(dataset && dataset->GetRootGroup(), "it is damaged or incomplete");
  RequireLocalCrs(*dataset->GetRootGroup());
  return KeptOpen(std::move(dataset));
}

} // namespace hillshade::io
