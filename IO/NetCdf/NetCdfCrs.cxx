#include "IO/NetCdf/NetCdfCrs.h"

#include "Core/Base/Regex.h"
#include "Core/Geo/Georeference.h"

#include <cmath>

namespace hillshade::io {
namespace {

/// GDAL gives none unless the file states the Earth's shape, which few do.
OGRSpatialReference RotatedPole(const GDALMDArray& mapping) {
  const auto number = [&](const char* name) {
    const auto attribute = mapping.GetAttribute(name);
    return attribute ? attribute->ReadAsDouble() : 0;
  };
  OGRSpatialReference crs;
  crs.SetWellKnownGeogCS("WGS84");
  crs.SetDerivedGeogCRSWithPoleRotationNetCDFCFConvention(
      "Rotated pole", number("grid_north_pole_latitude"), number("grid_north_pole_longitude"),
      number("north_pole_grid_longitude"));
  return crs;
}

/// For a mapping that no variable refers to, or that has only an EPSG code, as in SFINCS.
OGRSpatialReference NamedBy(const GDALMDArray& mapping) {
  OGRSpatialReference crs;
  for (const char* name : {"crs_wkt", "spatial_ref", "epsg_code", "EPSG_code", "epsg", "EPSG"}) {
    const std::string text = TextAttribute(mapping, name);
    const auto code = Search(text.substr(0, 20), R"(^(?:EPSG:)?(\d{4,6})$)");
    if (crs.IsEmpty() && !code.empty()) {
      crs.importFromEPSG(std::stoi(code[1]));
    } else if (crs.IsEmpty() && !text.empty()) {
      crs.importFromWkt(text.c_str());
    }
  }
  return crs;
}

/// CF gives the false easting and northing in the unit of the axes, and GDAL's multidimensional
/// interface takes them for metres.
void AdoptAxisUnit(OGRSpatialReference& crs, const std::string& axisUnit) {
  const double meters = MetersIn(axisUnit);
  const double offset =
      std::hypot(crs.GetProjParm(SRS_PP_FALSE_EASTING), crs.GetProjParm(SRS_PP_FALSE_NORTHING));
  // An offset of more than twice round the Earth was given in metres after all.
  constexpr double farthest = 1e8;
  if (meters > 0 && meters != 1 && crs.GetLinearUnits() == 1 && offset * meters < farthest) {
    crs.SetLinearUnits(meters == 1000 ? "kilometre" : axisUnit.c_str(), meters);
  }
}

} // namespace

OGRSpatialReference NetCdfCrsOf(const GDALMDArray& variable, const NetCdfVariable& mapping,
                                const std::string& axisUnit) {
  const auto declared = variable.GetSpatialRef();
  OGRSpatialReference crs = declared ? *declared : OGRSpatialReference();
  if (mapping && crs.IsEmpty()) {
    crs = NamedBy(*mapping);
  }
  if (!mapping || mapping->GetAttribute("crs_wkt") || mapping->GetAttribute("spatial_ref")) {
    return crs;
  }
  if (!crs.IsDerivedGeographic() &&
      TextAttribute(*mapping, "grid_mapping_name") == "rotated_latitude_longitude") {
    return RotatedPole(*mapping);
  }
  if (declared && crs.IsProjected()) {
    AdoptAxisUnit(crs, axisUnit);
  }
  return crs;
}

double MetersPerScanAngle(const OGRSpatialReference& crs, const std::string& axisUnit) {
  const double radians = Matches(axisUnit, "rad(ians?)?")        ? 1
                         : Matches(axisUnit, "microrad(ians?)?") ? 1e-6
                                                                 : 0;
  return radians > 0 && crs.IsProjected() ? radians * crs.GetProjParm(SRS_PP_SATELLITE_HEIGHT) : 0;
}

} // namespace hillshade::io
