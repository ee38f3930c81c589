#include "IO/GeoTiff/GeoTiff.h"

#include "Bridge/Data/DraftFile.h"
#include "Bridge/Data/FieldNames.h"
#include "Core/Geo/SpatialReference.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Raster/Raster.h"

#include <gdal_priv.h>
#include <vtk_tiff.h>

#include <filesystem>

namespace hillshade::io {
namespace {

constexpr const char* DiskFull = "the disk may be full";

void SetPlace(const MapLayout& layout, GDALDataset& file) {
  const GdalScope gdal;
  OGRSpatialReference crs;
  if (!layout.crs.empty()) {
    const std::optional<OGRSpatialReference> parsed = ParseCrs(layout.crs);
    if (!parsed) {
      throw Error("its CRS is not understood.");
    }
    crs = *parsed;
  } else if (layout.axisUnit == GeographicUnits[0]) {
    crs.importFromEPSG(4326);
  }
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);

  auto transform = layout.placement.GeoTransform(CrsUnitsPer(layout.axisUnit, crs));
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

} // namespace

/// GDAL cannot take tiles that other ranks have compressed, so libtiff adds them.
struct GeoTiff::OpenFile {
  OpenFile(const std::string& fileName, const Storage& how)
      : name(fileName), storage(how), draft(fileName) {}

  std::string name;
  Storage storage;
  DraftFile draft;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff{nullptr, TIFFClose};
};

GeoTiff::GeoTiff(const std::string& fileName, const MapLayout& layout, const Storage& storage) {
  if (fileName.empty()) {
    throw Error("FileName is not set.");
  }
  open = std::make_unique<OpenFile>(fileName, storage);
  WriteHeader(open->draft.Path(), layout, storage);
  const GdalScope gdal;
#ifdef _WIN32
  open->tiff.reset(TIFFOpenW(std::filesystem::u8path(open->draft.Path()).c_str(), "r+"));
#else
  open->tiff.reset(TIFFOpen(open->draft.Path().c_str(), "r+"));
#endif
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
    const DraftFile cog(open->name);
    CopyAsCog(open->draft.Path(), cog.Path(), open->storage.deflate, execution);
    cog.Commit();
  } else {
    open->draft.Commit();
  }
}

} // namespace hillshade::io
