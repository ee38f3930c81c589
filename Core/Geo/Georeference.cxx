#include "Core/Geo/Georeference.h"

#include "Core/Base/Regex.h"
#include "Core/Geo/QuietGdal.h"
#include "Core/Geo/SpatialReference.h"

#include <cctype>
#include <map>

namespace hillshade {
namespace {

std::string LowerCaseLetters(const std::string& text) {
  std::string letters;
  for (const unsigned char character : text) {
    if (!std::isspace(character) && character != '_' && character != '-') {
      letters += static_cast<char>(std::tolower(character));
    }
  }
  return letters;
}

/// The unit of a text such as "m a.s.l.", "meters above sea level" or "feet (NAVD88)".
std::string WithoutDatum(const std::string& text) {
  constexpr std::size_t longest = 100;
  const auto parts =
      Search(std::string_view(text).substr(0, longest),
             R"(^(.+?)[\s_,.]*([(\[+]|[ab]\.? ?m?\.?s\.?l|above|below|relative|from|wrt|msl|mll?w|)"
             R"(mh+w|n[ag]vd|cgvd|egm|wgs|evr[fs]|ahd|nap\b|a?odn?\b|nh?n\b|ngf))");
  return parts.empty() ? text : parts[1];
}

/// A string that PROJ does not understand declares nothing.
Georeference DeclaredBy(const std::string& projection) {
  const QuietGdal quiet;
  const std::optional<OGRSpatialReference> parsed = ParseCrs(projection);
  if (!parsed) {
    return {};
  }
  const OGRSpatialReference& crs = *parsed;
  Georeference declared;
  declared.coordinates = crs.IsGeographic()   ? Coordinates::Geographic
                         : crs.IsGeocentric() ? Coordinates::Geocentric
                                              : Coordinates::Cartesian;
  if (const Ellipsoid ellipsoid = EllipsoidOf(crs); std::isnormal(ellipsoid.radius)) {
    declared.ellipsoid = ellipsoid;
  }
  if (!crs.IsGeographic()) {
    crs.GetAxis(nullptr, 0, nullptr, &declared.metersPerUnit);
  }
  if (!crs.IsGeocentric() && crs.GetAxesCount() == 3) {
    crs.GetAxis(nullptr, 2, nullptr, &declared.metersPerHeight);
  }
  return declared;
}

double FirstKnown(double preferred, double otherwise) {
  return preferred > 0 ? preferred : std::isnormal(otherwise) && otherwise > 0 ? otherwise : 0;
}

} // namespace

double MetersIn(const std::string& unit) {
  constexpr double surveyFoot = 1200.0 / 3937;
  static const std::map<std::string, double> units = {{"m", 1},
                                                      {"meter", 1},
                                                      {"metre", 1},
                                                      {"gpm", 1},
                                                      {"km", 1000},
                                                      {"kilometer", 1000},
                                                      {"kilometre", 1000},
                                                      {"dm", 0.1},
                                                      {"decimeter", 0.1},
                                                      {"decimetre", 0.1},
                                                      {"cm", 0.01},
                                                      {"centimeter", 0.01},
                                                      {"centimetre", 0.01},
                                                      {"mm", 0.001},
                                                      {"millimeter", 0.001},
                                                      {"millimetre", 0.001},
                                                      {"geopotentialmeter", 1},
                                                      {"geopotentialmetre", 1},
                                                      {"internationalfoot", 0.3048},
                                                      {"internationalfeet", 0.3048},
                                                      {"usfeet", surveyFoot},
                                                      {"ft", 0.3048},
                                                      {"foot", 0.3048},
                                                      {"feet", 0.3048},
                                                      {"usft", surveyFoot},
                                                      {"ftus", surveyFoot},
                                                      {"footus", surveyFoot},
                                                      {"ussurveyfoot", surveyFoot},
                                                      {"ussurveyfeet", surveyFoot},
                                                      {"yd", 0.9144},
                                                      {"fathom", 1.8288},
                                                      {"mi", 1609.344}};
  std::string name = LowerCaseLetters(WithoutDatum(unit));
  if (name.size() > 4 && name.back() == 's' && units.count(name) == 0) {
    name.pop_back();
  }
  const auto found = units.find(name);
  return found == units.end() ? 0 : found->second;
}

Georeference ParseGeoreference(const std::string& projection, const std::string& axisUnit,
                               const std::string& heightUnit) {
  // Each block and each update asks again, and PROJ takes longer than a small grid's shading.
  thread_local std::pair<std::string, Georeference> last;
  if (projection != last.first) {
    last = {projection, DeclaredBy(projection)};
  }
  Georeference declared = last.second;
  // The axes come first: a netCDF file may be in km under a CRS in metres.
  declared.metersPerUnit = FirstKnown(MetersIn(axisUnit), declared.metersPerUnit);
  declared.metersPerHeight = FirstKnown(MetersIn(heightUnit), declared.metersPerHeight);
  if (LowerCaseLetters(axisUnit).rfind("degree", 0) == 0) {
    declared.coordinates = Coordinates::Geographic;
  } else if (declared.coordinates == Coordinates::Auto && declared.metersPerUnit > 0) {
    declared.coordinates = Coordinates::Cartesian;
  }
  return declared;
}

} // namespace hillshade
