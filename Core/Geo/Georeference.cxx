#include "Core/Geo/Georeference.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <sstream>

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

class ProjString {
public:
  explicit ProjString(const std::string& text) {
    std::istringstream words(text);
    for (std::string word; words >> word;) {
      const auto equals = word.find('=');
      if (equals != std::string::npos) {
        values[word.substr(0, equals)] = word.substr(equals + 1);
      }
    }
  }
  std::string Text(const std::string& key) const {
    const auto found = values.find(key);
    return found == values.end() ? "" : found->second;
  }
  double Number(const std::string& key) const {
    std::istringstream text(Text(key));
    text.imbue(std::locale::classic());
    double number = 0;
    text >> number;
    return number;
  }

private:
  std::map<std::string, std::string> values;
};

// PROJ gives other bodies' ellipsoids as numbers. Those that it gives by name are the Earth's,
// whose ground steps differ from WGS84's by 2 parts in 10,000 at most.
Ellipsoid EllipsoidOf(const ProjString& proj) {
  const double radius = std::max(proj.Number("+a"), proj.Number("+R"));
  if (radius <= 0) {
    return {};
  }
  double flattening = proj.Number("+f");
  if (proj.Number("+rf") > 0) {
    flattening = 1 / proj.Number("+rf");
  } else if (proj.Number("+b") > 0) {
    flattening = 1 - proj.Number("+b") / radius;
  }
  // An impossible flattening counts as none, like one that is not a number.
  return {radius, flattening > -1 && flattening < 1 ? flattening : 0};
}

double FirstKnown(double preferred, double otherwise) {
  return preferred > 0 ? preferred : otherwise;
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
  std::string name = LowerCaseLetters(unit);
  if (name.size() > 4 && name.back() == 's' && units.count(name) == 0) {
    name.pop_back();
  }
  const auto found = units.find(name);
  return found == units.end() ? 0 : found->second;
}

Georeference ParseGeoreference(const std::string& projection, const std::string& axisUnit,
                               const std::string& heightUnit) {
  const ProjString proj(projection);
  Georeference declared;
  declared.ellipsoid = EllipsoidOf(proj);
  // The axes come first: a netCDF file may be in km under a CRS in metres.
  declared.metersPerUnit = FirstKnown(
      MetersIn(axisUnit), FirstKnown(MetersIn(proj.Text("+units")), proj.Number("+to_meter")));
  declared.metersPerHeight = FirstKnown(
      MetersIn(heightUnit), FirstKnown(MetersIn(proj.Text("+vunits")), proj.Number("+vto_meter")));

  const std::string method = proj.Text("+proj");
  if (method == "longlat" || method == "latlong" ||
      LowerCaseLetters(axisUnit).rfind("degree", 0) == 0) {
    declared.coordinates = Coordinates::Geographic;
  } else if (method == "geocent") {
    declared.coordinates = Coordinates::Geocentric;
  } else if (!method.empty() || declared.metersPerUnit > 0) {
    declared.coordinates = Coordinates::Cartesian;
  }
  declared.webMercator =
      method == "webmerc" ||
      (method == "merc" && declared.ellipsoid.flattening == 0 &&
       declared.ellipsoid.radius == Ellipsoid().radius && proj.Number("+lat_ts") == 0);
  return declared;
}

} // namespace hillshade
