#include "IO/Lidar/LasCrs.h"

#include "Core/Geo/SpatialReference.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Raster/Raster.h"

#include <gdal_priv.h>

#include <utility>

namespace hillshade::io {
namespace {

/// The last three are also the numbers of their TIFF tags.
enum LasRecord { WktRecord = 2112, GeoKeys = 34735, GeoDoubles = 34736, GeoTexts = 34737 };
using GeoKey = std::array<std::uint16_t, 4>;

std::string RecordOf(const ProjectionRecords& records, int id) {
  const auto found = records.find(id);
  return found == records.end() ? "" : found->second;
}

/// The directory's header and then its keys, without the empty ones that some writers add.
std::vector<GeoKey> GeoKeysOf(const ProjectionRecords& records) {
  const std::string record = RecordOf(records, GeoKeys);
  std::vector<GeoKey> keys(record.size() / sizeof(GeoKey));
  if (keys.size() < 2) {
    return {};
  }
  std::memcpy(keys.data(), record.data(), keys.size() * sizeof(GeoKey));
  keys.erase(
      std::remove_if(keys.begin() + 1, keys.end(), [](const GeoKey& key) { return key[0] == 0; }),
      keys.end());
  keys[0][3] = static_cast<std::uint16_t>(keys.size() - 1);
  return keys;
}

/// GDAL interprets GeoTIFF keys only in a TIFF, so they get one of a single pixel.
std::string TiffWith(const std::vector<GeoKey>& keys, const ProjectionRecords& records) {
  enum Type : std::uint16_t { Text = 2, Short = 3, Double = 12 };
  const auto bytesOf = [](auto number) {
    return std::string(reinterpret_cast<const char*>(&number), sizeof number);
  };
  constexpr std::uint32_t dataStart = 8;
  std::string data(2, 0);
  std::string tags;
  const auto add = [&](std::uint16_t tag, Type type, std::size_t size, std::string values) {
    const auto count = static_cast<std::uint32_t>(values.size() / size);
    if (values.size() > 4) {
      values.resize((values.size() + 1) / 2 * 2);
      const auto place = static_cast<std::uint32_t>(dataStart + data.size());
      data += std::exchange(values, bytesOf(place));
    }
    values.resize(4);
    tags += count > 0 ? bytesOf(tag) + bytesOf(type) + bytesOf(count) + values : "";
  };
  // Width, height, bits, photometric interpretation, and the strip's place and length.
  for (const auto& [tag, value] : std::map<std::uint16_t, std::uint16_t>{
           {256, 1}, {257, 1}, {258, 8}, {262, 1}, {273, dataStart}, {279, 1}}) {
    add(tag, Short, 2, bytesOf(value));
  }
  add(GeoKeys, Short, 2,
      {reinterpret_cast<const char*>(keys.data()), keys.size() * sizeof(GeoKey)});
  add(GeoDoubles, Double, 8, RecordOf(records, GeoDoubles));
  std::string texts = RecordOf(records, GeoTexts);
  std::replace(texts.begin(), texts.end(), '\0', '|');
  add(GeoTexts, Text, 1, texts + '\0');
  return "II" + bytesOf(std::uint16_t{42}) +
         bytesOf(static_cast<std::uint32_t>(dataStart + data.size())) + data +
         bytesOf(static_cast<std::uint16_t>(tags.size() / 12)) + tags + bytesOf(std::uint32_t{0});
}

OGRSpatialReference CrsOfTiff(std::string tiff) {
  const std::string name = CPLSPrintf("/vsimem/hillshade-keys-%p.tif", tiff.data());
  VSIFCloseL(VSIFileFromMemBuffer(name.c_str(), reinterpret_cast<GByte*>(tiff.data()), tiff.size(),
                                  FALSE));
  const CPLConfigOptionSetter withHeights("GTIFF_REPORT_COMPD_CS", "YES", false);
  const char* const drivers[] = {"GTiff", nullptr};
  OGRSpatialReference crs;
  if (const GDALDatasetUniquePtr image(GDALDataset::Open(name.c_str(), GDAL_OF_RASTER, drivers));
      image && image->GetSpatialRef()) {
    crs = *image->GetSpatialRef();
  }
  VSIUnlink(name.c_str());
  return crs;
}

/// One of EPSG's names if it is a usual unit, since files spell them in many ways.
std::string LengthName(double meters, const char* otherwise) {
  for (const char* name : {"metre", "foot", "US survey foot"}) {
    if (std::abs(meters / MetersIn(name) - 1) < 1e-7) {
      return name;
    }
  }
  return otherwise && MetersIn(otherwise) > 0 ? otherwise : "";
}

std::string UnitOfKey(const std::vector<GeoKey>& keys, int id) {
  const std::map<int, const char*> units = {
      {9001, "metre"}, {9002, "foot"}, {9003, "US survey foot"}};
  for (const GeoKey& key : keys) {
    if (key[0] == id && key[1] == 0 && units.count(key[3]) > 0) {
      return units.at(key[3]);
    }
  }
  return "";
}

} // namespace

LasCrs::LasCrs(const ProjectionRecords& records) {
  constexpr int linearUnitsKey = 3076;
  constexpr int verticalUnitsKey = 4099;
  const GdalScope gdal;
  const std::vector<GeoKey> keys = GeoKeysOf(records);
  const std::string text = RecordOf(records, WktRecord);
  const bool fromWkt = !text.empty() && crs.importFromWkt(text.c_str()) == OGRERR_NONE;
  if (!fromWkt) {
    crs = keys.empty() ? OGRSpatialReference() : CrsOfTiff(TiffWith(keys, records));
  }
  if (crs.IsEmpty() && text.size() > 2) {
    notes.emplace_back("The file's CRS is not understood.");
  }
  const char* name = nullptr;
  if (crs.IsCompound()) {
    const double meters = crs.GetTargetLinearUnits("VERT_CS", &name);
    axisUnits[2] = LengthName(meters, name);
  }
  // Heights in feet are often declared by this key alone, beside a vertical CRS in metres.
  if (const std::string stated = UnitOfKey(keys, verticalUnitsKey);
      !stated.empty() && stated != axisUnits[2] && (!fromWkt || axisUnits[2].empty())) {
    axisUnits[2] = stated;
    crs.StripVertical();
  }
  if (crs.IsGeographic()) {
    axisNames = {GeographicNames[0], GeographicNames[1]};
    std::copy_n(GeographicUnits, 2, axisUnits.begin());
  } else if (crs.IsProjected()) {
    const double meters = crs.GetTargetLinearUnits("PROJCS", &name);
    axisNames = {"easting", "northing"};
    axisUnits[0] = axisUnits[1] = LengthName(meters, name);
  } else {
    axisUnits[0] = axisUnits[1] = UnitOfKey(keys, linearUnitsKey);
  }
  if (axisUnits[2].empty() && !axisUnits[0].empty()) {
    axisUnits[2] = crs.IsGeographic() ? "metre" : axisUnits[0];
    notes.push_back("The heights have no unit of their own, and are taken to be in " +
                    axisUnits[2] + ".");
  }
}

bool LasCrs::Suits(const laszip_header& header) const {
  const GdalScope gdal;
  if (crs.IsGeocentric()) {
    const double radius = std::hypot(header.min_x, header.min_y, header.min_z);
    return radius == 0 || std::abs(radius / crs.GetSemiMajor() - 1) < 0.05;
  }
  return !crs.IsGeographic() || !(std::max(-header.min_y, header.max_y) > 100);
}

bool LasCrs::Matches(const LasCrs& other) const {
  const GdalScope gdal;
  OGRSpatialReference mine = crs;
  OGRSpatialReference theirs = other.crs;
  if (mine.IsCompound() != theirs.IsCompound()) {
    mine.StripVertical();
    theirs.StripVertical();
  }
  return axisUnits == other.axisUnits && IsSameCrs(mine, theirs);
}

} // namespace hillshade::io
