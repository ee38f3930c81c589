#include "IO/NetCdf/NetCdfNames.h"

#include "Core/Base/Regex.h"
#include "Core/Geo/Georeference.h"
#include "IO/NetCdf/NetCdfAxes.h"

namespace hillshade::io {
namespace {

bool Says(const std::string& text, const std::string& pattern) {
  constexpr std::size_t longest = 200;
  return Matches(std::string_view(text).substr(0, longest), pattern);
}

/// The points of a staggered grid.
const std::string Stagger = "(_(rho|psi|vert|[uvwmct])|_?2d)?";

} // namespace

int GeographicAxisOf(const GDALMDArray& variable) {
  const std::string& unit = variable.GetUnit();
  if (Says(unit, R"(degrees?[_ ]?(e|east|longitude)\s*)")) {
    return 0;
  }
  if (Says(unit, R"(degrees?[_ ]?(n|north|latitude)\s*)")) {
    return 1;
  }
  const std::string standard = TextAttribute(variable, "standard_name");
  // The axes of a rotated pole may be called lon and lat too.
  if (!Says(unit, "|(decimal.)?deg.*") || Says(standard, "grid_l.*")) {
    return NetCdfAxes::None;
  }
  for (const auto& name : {standard, variable.GetName()}) {
    if (Says(name, "(longitude|(nav_|x)?long?)" + Stagger)) {
      return 0;
    }
    if (Says(name, "(latitude|(nav_|x)?lat)" + Stagger)) {
      return 1;
    }
  }
  return NetCdfAxes::None;
}

int PlaneAxisOf(const GDALMDArray& variable) {
  const std::string standard = TextAttribute(variable, "standard_name");
  const bool length = variable.GetUnit().empty() || MetersIn(variable.GetUnit()) > 0;
  for (int axis = 0; axis < 2; ++axis) {
    const std::string letter = axis == 0 ? "x" : "y";
    const std::string names = std::string(axis == 0 ? "easting|(corner_)?x(c|z|cor|x)?"
                                                    : "northing|(corner_)?y(c|z|cor|y)?") +
                              Stagger;
    if (Says(standard, "projection_" + letter + "_coordinate") ||
        (length &&
         (Says(TextAttribute(variable, "axis"), letter) || Says(variable.GetName(), names)))) {
      return axis;
    }
  }
  return NetCdfAxes::None;
}

bool HoldsTimes(const GDALMDArray& variable) {
  return variable.GetDataType().GetClass() == GEDTC_STRING
             ? variable.GetName() == "Times"
             : variable.GetUnit().find(" since ") != std::string::npos &&
                   Says(TextAttribute(variable, "standard_name"), "|time");
}

int TerrainScore(const GDALMDArray& variable) {
  const std::string& name = variable.GetName();
  const std::string& unit = variable.GetUnit();
  const std::string words =
      TextAttribute(variable, "long_name") + " " + TextAttribute(variable, "description");
  constexpr double foot = 0.3;
  const std::pair<bool, int> signs[] = {
      {Says(TextAttribute(variable, "standard_name"),
            "((surface|bedrock)_)?altitude|height_above_(mean_sea_level|reference_ellipsoid|"
            "geopotential_datum)|sea_floor_depth(_below_\\w+)?"),
       8},
      {Says(name, "z|elev.*|topo.*|height|altitude|surface_altitude|orog|hgt|bathy.*|bed|dem"), 4},
      {Says(name, "hgt_m|hsurf|ter|terrain|orography|topg|usurf|bedrock|zb|h|ht|depth|deptho|"
                  "d[st]m"),
       3},
      {Says(words, ".*(terrain|topograph|orograph|bathymetr|bed.?(level|rock)).*"), 2},
      {MetersIn(unit) >= foot, 1},
      {!unit.empty() && MetersIn(unit) == 0, -2},
      {Says(name, ".*(err|uncert|std|count|mask|source|index|slope).*"), -5}};
  int score = 0;
  for (const auto& [holds, weight] : signs) {
    score += holds ? weight : 0;
  }
  return std::max(score, 0);
}

} // namespace hillshade::io
