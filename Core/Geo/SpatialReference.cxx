#include "Core/Geo/SpatialReference.h"

#include "Core/Base/Types.h"
#include "Core/Geo/QuietGdal.h"

#include <cpl_conv.h>

#include <memory>

namespace hillshade {
namespace {

/// `write` has GDAL allocate a text.
template <class Write>
std::string ExportedText(const OGRSpatialReference& crs, const Write& write) {
  const QuietGdal quiet;
  char* text = nullptr;
  if (!crs.IsEmpty()) {
    write(&text);
  }
  const std::unique_ptr<char, decltype(&VSIFree)> owner(text, VSIFree);
  return text ? text : "";
}

} // namespace

std::optional<OGRSpatialReference> ParseCrs(const std::string& text) {
  const QuietGdal quiet;
  const auto* limits = OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get();
  OGRSpatialReference crs;
  if (text.empty() || crs.SetFromUserInput(text.c_str(), limits) != OGRERR_NONE) {
    return std::nullopt;
  }
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return crs;
}

std::string WktOf(const OGRSpatialReference& crs) {
  const char* const lossless[] = {"FORMAT=WKT2", "MULTILINE=NO", nullptr};
  return ExportedText(crs, [&](char** text) { crs.exportToWkt(text, lossless); });
}

std::string ProjStringOf(const OGRSpatialReference& crs) {
  return ExportedText(crs, [&](char** text) { crs.exportToProj4(text); });
}

bool IsSameCrs(const OGRSpatialReference& one, const OGRSpatialReference& other) {
  const QuietGdal quiet;
  const char* const anyOrder[] = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", nullptr};
  return one.IsSame(&other, anyOrder) != 0;
}

bool IsInDegrees(const OGRSpatialReference& crs) {
  return crs.IsGeographic() && std::abs(crs.GetAngularUnits() / RadiansPerDegree - 1) < 1e-6;
}

Ellipsoid EllipsoidOf(const OGRSpatialReference& crs) {
  const QuietGdal quiet;
  return {crs.GetSemiMajor(), crs.GetInvFlattening() > 1 ? 1 / crs.GetInvFlattening() : 0};
}

double UnitRatio(double meters, double otherMeters) {
  const double ratio = meters > 0 && otherMeters > 0 ? meters / otherMeters : 1;
  return std::abs(ratio - 1) > 1e-3 ? ratio : 1;
}

double CrsUnitsPer(const std::string& axisUnit, const OGRSpatialReference& crs) {
  return crs.IsProjected() ? UnitRatio(MetersIn(axisUnit), crs.GetLinearUnits()) : 1;
}

} // namespace hillshade
