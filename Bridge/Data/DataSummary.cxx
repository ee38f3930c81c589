#include "Bridge/Data/DataSummary.h"

#include <vtk_jsoncpp.h>

#include <sstream>

namespace hillshade {
namespace {

template <class AnySummary, class Visitor>
void ForEachMember(AnySummary& summary, Visitor&& visit) {
  visit("valid", summary.valid);
  visit("elevation", summary.elevation.name);
  visit("elevationOnCells", summary.elevation.onCells);
  visit("colors", summary.colors.name);
  visit("colorsOnCells", summary.colors.onCells);
  visit("declaresDepths", summary.declaresDepths);
  visit("colorsAreDirect", summary.colorsAreDirect);
  visit("colorsAreHeights", summary.colorsAreHeights);
  visit("isDerived", summary.isDerived);
  visit("underDrape", summary.underDrape);
  visit("attribute", summary.attribute);
  visit("isLayered", summary.isLayered);
  visit("seaAtZero", summary.seaAtZero);
  visit("isCube", summary.isCube);
  visit("isBaked", summary.isBaked);
  visit("hasOwnShape", summary.hasOwnShape);
  visit("exaggeration", summary.exaggeration);
}

} // namespace

std::string DataSummary::ToText() const {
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

DataSummary DataSummary::FromText(const std::string& text) {
  DataSummary summary;
  if (text.empty()) {
    return summary;
  }
  Json::Value json;
  std::istringstream(text) >> json;
  ForEachMember(summary, [&](const char* key, auto& member) {
    member = json[key].as<std::remove_reference_t<decltype(member)>>();
  });
  for (const Json::Value& bound : json["range"]) {
    summary.range.Include(bound.asDouble());
  }
  for (const Json::Value& quantile : json["quantiles"]) {
    summary.quantiles.push_back(quantile.asDouble());
  }
  return summary;
}

} // namespace hillshade
