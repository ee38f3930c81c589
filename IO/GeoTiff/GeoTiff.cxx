#include "IO/GeoTiff/GeoTiff.h"

#include "Bridge/Data/FieldNames.h"
#include "Core/Geo/Georeference.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Raster/Raster.h"

#include <gdal_priv.h>
#include <vtk_tiff.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>

namespace hillshade::io {
namespace {

namespace fs = std::filesystem;

constexpr const char* DiskFull = "the disk may be full";

void SetPlace(const MapLayout& layout, GDALDataset& file) {
  const GdalScope gdal;
  OGRSpatialReference crs;
  if (!layout.crs.empty()) {
    gdal.Check(crs.SetFromUserInput(layout.crs.c_str(),
                                    OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) ==
                   OGRERR_NONE,
               "its CRS is not understood");
  } else if (layout.axisUnit == GeographicUnits[0]) {
    crs.importFromEPSG(4326);
  }
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);

  const Placement& placement = layout.placement;
  const Position corner = placement.At(-0.5, -0.5);
  std::array transform{corner[0], placement.steps[0][0], placement.steps[1][0],
                       corner[1], placement.steps[0][1], placement.steps[1][1]};
  // A netCDF file may have axes in km under a CRS in metres. Feet and survey feet are often
  // called by each other's name, and then the CRS knows better.
  const double ratio = crs.IsProjected() ? MetersIn(layout.axisUnit) / crs.GetLinearUnits() : 0;
  if (ratio > 0 && std::abs(ratio - 1) > 1e-3) {
    std::for_each(transform.begin(), transform.end(), [ratio](double& term) { term *= ratio; });
  }
  gdal.Check(file.SetGeoTransform(transform.data()) == CE_None &&
                 (crs.IsEmpty() || file.SetSpatialRef(&crs) == CE_None),
             "its place cannot be recorded");
}

/// Writes all but the tiles.
void WriteHeader(const std::string& path, const MapLayout& layout, const Storage& storage) {
  const bool colors = layout.type == PixelType::Rgba;
  const bool grey = storage.greyBits > 0;
  CPLStringList options(CSLTokenizeString(CPLSPrintf(
      "TILED=YES BLOCKXSIZE=%d BLOCKYSIZE=%d SPARSE_OK=YES BIGTIFF=IF_SAFER %s %s", int{TileSize},
      int{TileSize}, colors ? "INTERLEAVE=PIXEL PHOTOMETRIC=RGB ALPHA=YES" : "",
      !storage.deflate ? ""
      : colors || grey ? "COMPRESS=DEFLATE PREDICTOR=2"
                       : "COMPRESS=DEFLATE PREDICTOR=3")));
  const GDALDataType type = colors || storage.greyBits == 8   ? GDT_Byte
                            : grey                            ? GDT_UInt16
                            : layout.type == PixelType::Float ? GDT_Float32
                                                              : GDT_Float64;
  const GdalScope gdal;
  GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      path.c_str(), static_cast<int>(layout.placement.size[0]),
      static_cast<int>(layout.placement.size[1]), colors ? 4 : 1, type, options.List()));
  gdal.Check(file != nullptr, "the file cannot be made");
  SetPlace(layout, *file);
  if (!colors) {
    GDALRasterBand& band = *file->GetRasterBand(1);
    band.SetNoDataValue(grey ? 0 : Missing);
    band.SetDescription(layout.name == names::DefaultArray ? "z" : layout.name.c_str());
    band.SetUnitType(grey ? "" : layout.unit.c_str());
  }
  if (layout.time) {
    file->SetMetadataItem("TIME", CPLSPrintf("%.17g", *layout.time));
  }
  file.reset();
  gdal.Check(true, DiskFull);
}

/// A cloud-optimised GeoTIFF has its smallest overview first, so it cannot be written as the rows
/// arrive. GDAL makes it from the finished file, through its block cache.
void CopyAsCog(const std::string& from, const std::string& to, bool deflate, Execution execution) {
  const GdalScope gdal;
  const CPLStringList options(CSLTokenizeString(CPLSPrintf(
      "BLOCKSIZE=%d SPARSE_OK=YES BIGTIFF=IF_SAFER RESAMPLING=AVERAGE NUM_THREADS=%d COMPRESS=%s",
      int{TileSize}, execution.threads, deflate ? "DEFLATE LEVEL=1 PREDICTOR=YES" : "NONE")));
  const GDALDatasetUniquePtr plain(GDALDataset::Open(from.c_str(), GDAL_OF_RASTER));
  gdal.Check(plain != nullptr, DiskFull);
  const auto report = [](double done, const char*, void* to) -> int {
    return static_cast<Execution*>(to)->progress(done);
  };
  GDALDatasetUniquePtr cog(GetGDALDriverManager()->GetDriverByName("COG")->CreateCopy(
      to.c_str(), plain.get(), FALSE, options.List(), report, &execution));
  const bool made = cog != nullptr;
  cog.reset();
  if (!execution.progress(1)) {
    throw Error("it was aborted.");
  }
  gdal.Check(made, DiskFull);
}

/// A new file beside its target, which is removed unless it comes to replace the target.
class Draft {
public:
  explicit Draft(const std::string& fileName)
      : name(fileName), target(fs::weakly_canonical(fs::absolute(fileName)).string()),
        path((fs::path(target).parent_path() /
              (".hillshade-" + std::to_string(std::random_device()()) + ".part"))
                 .string()) {
    if (!fs::is_directory(fs::path(target).parent_path())) {
      throw Error("its folder does not exist.");
    }
    const fs::file_status old = fs::status(target);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
      throw Error("it is a folder or a device, not a file.");
    }
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
      throw Error("it is read-only.");
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    // The last is where GDAL's COG driver keeps the overviews meanwhile.
    for (const char* ending : {"", Metadata, ".ovr.tmp"}) {
      VSIUnlink((path + ending).c_str());
    }
  }

  const std::string& Path() const { return path; }

  void Commit() const {
    if (fs::exists(target)) {
      fs::permissions(path, fs::status(target).permissions());
    }
    fs::rename(path, target);
    // GIS programs would lay the old file's side files over the new one.
    for (const char* ending : {Metadata, ".ovr", ".msk"}) {
      fs::remove(target + ending);
      fs::remove(name + ending);
    }
    // GDAL keeps a CRS there that GeoTIFF has no keys for.
    if (fs::exists(path + Metadata)) {
      fs::rename(path + Metadata, name + Metadata);
    }
  }

private:
  static constexpr const char* Metadata = ".aux.xml";

  std::string name;
  std::string target;
  std::string path;
};

} // namespace

/// GDAL cannot take tiles that other ranks have compressed, so libtiff adds them.
struct GeoTiff::OpenFile {
  OpenFile(const std::string& fileName, const Storage& how)
      : name(fileName), storage(how), draft(fileName) {}

  std::string name;
  Storage storage;
  Draft draft;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff{nullptr, TIFFClose};
};

GeoTiff::GeoTiff(const std::string& fileName, const MapLayout& layout, const Storage& storage) {
  if (fileName.empty()) {
    throw Error("FileName is not set.");
  }
  open = std::make_unique<OpenFile>(fileName, storage);
  WriteHeader(open->draft.Path(), layout, storage);
  const GdalScope gdal;
  open->tiff.reset(TIFFOpen(open->draft.Path().c_str(), "r+"));
  gdal.Check(open->tiff != nullptr, DiskFull);
}

GeoTiff::~GeoTiff() = default;

void GeoTiff::Write(MapTile& tile) {
  const auto size = static_cast<tmsize_t>(tile.bytes.size());
  if (TIFFWriteRawTile(open->tiff.get(), static_cast<std::uint32_t>(tile.number), tile.bytes.data(),
                       size) != size) {
    throw Error(std::string(DiskFull) + ".");
  }
}

void GeoTiff::Commit(const Execution& execution) {
  const GdalScope gdal;
  gdal.Check(TIFFFlush(open->tiff.get()) == 1, DiskFull);
  open->tiff.reset();
  if (open->storage.overviews) {
    const Draft cog(open->name);
    CopyAsCog(open->draft.Path(), cog.Path(), open->storage.deflate, execution);
    cog.Commit();
  } else {
    open->draft.Commit();
  }
}

} // namespace hillshade::io
