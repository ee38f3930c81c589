#include "IO/GeoTiff.h"

#include "Bridge/Cluster.h"
#include "Core/Georeference.h"
#include "IO/GdalScope.h"
#include "IO/Raster.h"

#include <gdal_priv.h>
#include <vtkDataSetAttributes.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>

namespace hillshade::io {
namespace {

namespace fs = std::filesystem;

constexpr int TileSize = 256;

/// The placement of all the pieces together, counted from the first sample.
Placement WholePlacement(const std::vector<MapPiece>& pieces) {
  const Box& whole = pieces[0].whole;
  Placement placement = PlacementOf({{whole.first[0], whole.first[1], 0}, {1, 1, 1}, whole.count},
                                    pieces[0].placement);
  for (int axis = 0; axis < 2; ++axis) {
    std::vector<double> coordinates(whole.count[axis], Missing);
    for (const MapPiece& piece : pieces) {
      const Index offset = piece.box.first[axis] - whole.first[axis];
      if (offset < 0 || offset + piece.box.count[axis] > whole.count[axis] ||
          piece.placement.origin != pieces[0].placement.origin) {
        throw Error("its pieces do not form one grid.");
      }
      std::copy(piece.coordinates[axis].begin(), piece.coordinates[axis].end(),
                coordinates.begin() + offset);
    }
    if (!pieces[0].coordinates[axis].empty()) {
      placement.SetAxis(axis, coordinates, pieces[0].precision);
      if (!placement.IsEven() || coordinates.size() == 1) {
        throw Error(std::string("a GeoTIFF needs even spacing, which ") + "xy"[axis] +
                    " does not have. Apply Resample To Image first.");
      }
    }
  }
  if (!std::isnormal(placement.SignedCellArea())) {
    throw Error("its cells have no size.");
  }
  return placement;
}

void SetPlace(const MapPiece& piece, const Placement& placement, GDALDataset& file) {
  const GdalScope gdal;
  OGRSpatialReference crs;
  if (!piece.crs.empty()) {
    gdal.Check(crs.SetFromUserInput(piece.crs.c_str(),
                                    OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) ==
                   OGRERR_NONE,
               "its CRS is not understood");
  } else if (piece.axisUnit == GeographicUnits[0]) {
    crs.importFromEPSG(4326);
  }
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);

  const Position corner = placement.At(-0.5, -0.5);
  std::array transform{corner[0], placement.steps[0][0], placement.steps[1][0],
                       corner[1], placement.steps[0][1], placement.steps[1][1]};
  // A netCDF file may have axes in km under a CRS in metres. Feet and survey feet are often
  // called by each other's name, and then the CRS knows better.
  const double ratio = crs.IsProjected() ? MetersIn(piece.axisUnit) / crs.GetLinearUnits() : 0;
  if (ratio > 0 && std::abs(ratio - 1) > 1e-3) {
    std::for_each(transform.begin(), transform.end(), [ratio](double& term) { term *= ratio; });
  }
  gdal.Check(file.SetGeoTransform(transform.data()) == CE_None &&
                 (crs.IsEmpty() || file.SetSpatialRef(&crs) == CE_None),
             "its place cannot be recorded");
}

template <class Pixel, class Value>
Pixel PixelOf(const Value* tuple, int components, double noData) {
  if constexpr (std::is_same_v<Pixel, Rgba>) {
    return PackRgba(tuple[0], tuple[1], tuple[2], components == 4 ? tuple[3] : 255);
  } else {
    const auto value = static_cast<Pixel>(*tuple);
    return std::isfinite(value) && value != static_cast<Pixel>(noData) ? value : Pixel{Missing};
  }
}

/// Whole rows of the picture, put together from the pieces.
template <class Pixel>
class Strip {
public:
  Strip(const Lattice& order, Index top)
      : lattice(order), firstRow(top), rows(std::min<Index>(TileSize, lattice.size[1] - top)),
        pixels(rows * lattice.size[0]), filled(pixels.size()) {}

  void Add(const MapPiece& piece) {
    const void* values = piece.values->GetVoidPointer(0);
    if constexpr (std::is_same_v<Pixel, Rgba>) {
      Add(piece, static_cast<const unsigned char*>(values));
    } else {
      switch (piece.values->GetDataType()) {
        vtkTemplateMacro(Add(piece, static_cast<const VTK_TT*>(values))); // NOLINT
      }
    }
  }

  bool WriteTo(GDALDataset& file) {
    if (std::find(filled.begin(), filled.end(), 0) != filled.end()) {
      throw Error("part of the grid is absent.");
    }
    const int width = file.GetRasterXSize();
    const auto height = static_cast<int>(rows);
    const bool written =
        file.RasterIO(GF_Write, 0, static_cast<int>(firstRow), width, height, pixels.data(), width,
                      height, file.GetRasterBand(1)->GetRasterDataType(), file.GetRasterCount(),
                      nullptr, sizeof(Pixel), 0, 1, nullptr) == CE_None;
    // Otherwise the tiles wait in GDAL's cache, a second copy of the picture.
    for (GDALRasterBand* band : file.GetBands()) {
      band->FlushCache();
    }
    return written;
  }

private:
  template <class Value>
  void Add(const MapPiece& piece, const Value* values) {
    // For colours this is 0, which is transparent.
    constexpr Pixel hidden = std::numeric_limits<Pixel>::quiet_NaN();
    const int components = piece.values->GetNumberOfComponents();
    const auto* flags =
        piece.flags ? static_cast<const unsigned char*>(piece.flags->GetVoidPointer(0)) : nullptr;
    const Index left = piece.box.first[0] - piece.whole.first[0];
    const Index bottom = piece.box.first[1] - piece.whole.first[1];
    const Index width = piece.box.count[0];
    for (Index row = 0; row < rows; ++row) {
      const Index pieceRow = lattice.Source(1, firstRow + row) - bottom;
      for (Index column = 0; pieceRow >= 0 && pieceRow < piece.box.count[1] && column < width;
           ++column) {
        const Index from = pieceRow * width + column;
        // A lattice with unit strides is its own inverse.
        const Index to = row * lattice.size[0] + lattice.Source(0, left + column);
        const int flag = flags ? flags[from] : 0;
        // Ghost points and cells have the same bit. Their owner's value is the better one.
        if (!filled[to] || !(flag & vtkDataSetAttributes::DUPLICATEPOINT)) {
          pixels[to] = flag & piece.hiddenBit
                           ? hidden
                           : PixelOf<Pixel>(values + from * components, components, piece.noData);
          filled[to] = 1;
        }
      }
    }
  }

  const Lattice& lattice;
  Index firstRow;
  Index rows;
  std::vector<Pixel> pixels;
  std::vector<char> filled;
};

template <class Pixel>
void WriteAs(GDALDataType type, const std::string& path, const std::vector<MapPiece>& pieces) {
  const Placement placement = WholePlacement(pieces);
  Lattice northUp = AscendingLattice(placement, 1);
  northUp.Reverse(1);

  const bool colors = type == GDT_Byte;
  CPLStringList options(CSLTokenizeString(
      CPLSPrintf("TILED=YES BLOCKXSIZE=%d BLOCKYSIZE=%d COMPRESS=DEFLATE BIGTIFF=IF_SAFER "
                 "NUM_THREADS=%d %s",
                 TileSize, TileSize, ThreadCount(),
                 colors ? "PREDICTOR=2 PHOTOMETRIC=RGB ALPHA=YES" : "PREDICTOR=3")));
  const GdalScope gdal;
  GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      path.c_str(), static_cast<int>(placement.size[0]), static_cast<int>(placement.size[1]),
      colors ? 4 : 1, type, options.List()));
  gdal.Check(file != nullptr, "the file cannot be made");
  SetPlace(pieces[0], PlacementOf(northUp, placement), *file);
  if (!colors) {
    GDALRasterBand& band = *file->GetRasterBand(1);
    band.SetNoDataValue(Missing);
    band.SetDescription(pieces[0].name.c_str());
    band.SetUnitType(pieces[0].unit.c_str());
  }
  const std::string failure = "the disk may be full";
  for (Index top = 0; top < placement.size[1]; top += TileSize) {
    Strip<Pixel> strip(northUp, top);
    for (const MapPiece& piece : pieces) {
      strip.Add(piece);
    }
    gdal.Check(strip.WriteTo(*file), failure);
  }
  file.reset();
  gdal.Check(true, failure);
}

/// A new file beside its target, which is removed unless it comes to replace the target.
class Draft {
public:
  explicit Draft(const std::string& fileName)
      : name(fileName), target(fs::weakly_canonical(fs::absolute(fileName)).string()),
        path((fs::path(target).parent_path() /
              (".hillshade-" + std::to_string(std::random_device()()) + ".tif"))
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
    VSIUnlink(path.c_str());
    VSIUnlink((path + Metadata).c_str());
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

void WriteGeoTiff(const std::string& fileName, const std::vector<MapPiece>& pieces) {
  if (fileName.empty()) {
    throw Error("FileName is not set.");
  }
  vtkDataArray* values = pieces[0].values;
  const Draft draft(fileName);
  if (values->GetNumberOfComponents() > 1) {
    WriteAs<Rgba>(GDT_Byte, draft.Path(), pieces);
  } else if (values->GetDataType() == VTK_FLOAT || values->GetDataTypeSize() <= 2) {
    WriteAs<float>(GDT_Float32, draft.Path(), pieces);
  } else {
    WriteAs<double>(GDT_Float64, draft.Path(), pieces);
  }
  draft.Commit();
}

} // namespace hillshade::io
