#include "IO/Gdal/Drivers.h"

#include "Core/Base/Types.h"
#include "IO/Gdal/GdalScope.h"

#include <cstdlib>
#include <mutex>

namespace hillshade::io {
namespace {

// GDAL records no driver's reach, but most clients declare a connection prefix. These do not.
constexpr const char* Clients[] = {
    "WMS",     "WCS",    "HTTP", "OGCAPI",    "STACTA",          "STACIT", "PostGISRaster",
    "JPIPKAK", "TileDB", "RDA",  "GeoRaster", "KMLSUPEROVERLAY", nullptr};
constexpr const char* Indexes[] = {"GTI",    "GDALG",   "DERIVED", "MEM",        "DIMAP",
                                   "RS2",    "RCM",     "SAFE",    "TSX",        "SENTINEL2",
                                   "RPFTOC", "ECRGTOC", "PRF",     "Rasterlite", nullptr};
constexpr const char* Labels[] = {"VRT", "ISIS3", "PDS",    "ERS",  "MRF",
                                  "TIL", "MAP",   "PCIDSK", nullptr};

struct DriverLists {
  DriverLists() {
    GDALDriverManager& manager = *GetGDALDriverManager();
    for (int index = 0; index < manager.GetDriverCount(); ++index) {
      GDALDriver& driver = *manager.GetDriver(index);
      if (driver.GetMetadataItem(GDAL_DCAP_RASTER)) {
        const char* name = driver.GetDescription();
        const Reach reach = ReachOf(name);
        (reach <= Reach::NamedFiles ? local : refused).AddString(name);
        if (reach == Reach::OwnFiles) {
          plain.AddString(name);
        }
      }
    }
  }

  CPLStringList plain;
  CPLStringList local;
  CPLStringList refused;
};

const DriverLists& AllDrivers() {
  static const DriverLists lists;
  return lists;
}

} // namespace

Reach ReachOf(const std::string& driver) {
  const auto isIn = [&](CSLConstList names) { return CSLFindString(names, driver.c_str()) >= 0; };
  if (isIn(Labels) || isIn(Indexes)) {
    return isIn(Labels) ? Reach::NamedFiles : Reach::AnyFiles;
  }
  GDALDriver* found = GetGDALDriverManager()->GetDriverByName(driver.c_str());
  const bool connects = found && found->GetMetadataItem(GDAL_DMD_CONNECTION_PREFIX) &&
                        !found->GetMetadataItem(GDAL_DMD_EXTENSIONS);
  return connects || isIn(Clients) ? Reach::Network : Reach::OwnFiles;
}

std::string DriverFor(const std::string& path, Folders& folders) {
  const GdalScope gdal;
  const CPLStringList siblings = folders.SiblingsOf(path);
  // GDALIdentifyDriverEx would also let these drivers try to open the file.
  GDALOpenInfo file(path.c_str(), GDAL_OF_RASTER, siblings.List());
  for (int index = 0; index < AllDrivers().refused.size(); ++index) {
    const std::string name = AllDrivers().refused[index];
    GDALDriver* driver = GetGDALDriverManager()->GetDriverByName(name.c_str());
    if (driver && driver->pfnIdentify && driver->pfnIdentify(&file) > 0) {
      throw Error("it is not a local raster (" + FormatOf(name) + "): it would have GDAL " +
                  (ReachOf(name) == Reach::Network ? "reach the network" : "open files unchecked") +
                  ". If you trust it, convert it with gdal_translate.");
    }
  }
  GDALDriverH driver = GDALIdentifyDriverEx(path.c_str(), GDAL_OF_RASTER, AllDrivers().local.List(),
                                            siblings.List());
  return driver ? GDALGetDriverShortName(driver) : "";
}

GDALDatasetUniquePtr OpenWith(const std::string& driver, const std::string& name,
                              const CPLStringList& siblings) {
  CPLStringList allowed(AllDrivers().plain);
  allowed.AddString(driver.c_str());
  return GDALDatasetUniquePtr(
      GDALDataset::Open(name.c_str(), GDAL_OF_RASTER, allowed.List(), nullptr, siblings.List()));
}

std::string FormatOf(const std::string& driver) {
  GDALDriver* found = GetGDALDriverManager()->GetDriverByName(driver.c_str());
  const char* name = found ? found->GetMetadataItem(GDAL_DMD_LONGNAME) : nullptr;
  return name ? name : driver;
}

std::shared_ptr<GDALDataset> KeptOpen(GDALDatasetUniquePtr dataset) {
  static bool exiting = false;
  static std::once_flag watched;
  std::call_once(watched, [] { std::atexit([] { exiting = true; }); });
  return {dataset.release(), [](GDALDataset* open) {
            if (!exiting) {
              GDALClose(open);
            }
          }};
}

} // namespace hillshade::io
