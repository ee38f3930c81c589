#include "Bridge/Data/Assessment.h"

#include <vtk_jsoncpp.h>

#include <sstream>

namespace hillshade {
namespace {

template <class AnyAssessment, class Visitor>
void ForEachMember(AnyAssessment& assessment, Visitor&& visit) {
  visit("valid", assessment.valid);
  visit("elevation", assessment.elevation.name);
  visit("elevationOnCells", assessment.elevation.onCells);
  visit("colors", assessment.colors.name);
  visit("colorsOnCells", assessment.colors.onCells);
  visit("colorsAreDirect", assessment.colorsAreDirect);
  visit("colorsAreHeights", assessment.colorsAreHeights);
  visit("isOverlay", assessment.isOverlay);
  visit("colorsAreSlopes", assessment.colorsAreSlopes);
  visit("seaAtZero", assessment.seaAtZero);
  visit("isCube", assessment.isCube);
  visit("isBaked", assessment.isBaked);
  visit("hasOwnShape", assessment.hasOwnShape);
  visit("exaggeration", assessment.exaggeration);
}

} // namespace

std::string Assessment::ToText() const {
  Json::Value json;
  ForEachMember(*this, [&](const char* key, const auto& member) { json[key] = member; });
  if (!range.Empty()) {
    json["range"].append(range.low);
    json["range"].append(range.high);
  }
  for (const double quantile : quantiles) {
    json["quantiles"].append(quantile);
  }
  return json.toStyledString();
}

Assessment Assessment::FromText(const std::string& text) {
  Assessment assessment;
  if (text.empty()) {
    return assessment;
  }
  Json::Value json;
  std::istringstream(text) >> json;
  ForEachMember(assessment, [&](const char* key, auto& member) {
    member = json[key].as<std::remove_reference_t<decltype(member)>>();
  });
  for (const Json::Value& bound : json["range"]) {
    assessment.range.Include(bound.asDouble());
  }
  for (const Json::Value& quantile : json["quantiles"]) {
    assessment.quantiles.push_back(quantile.asDouble());
  }
  return assessment;
}

} // namespace hillshade
