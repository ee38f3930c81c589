#include "Plugin/Proxies/Hinges.h"

#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMTransferFunctionPresets.h>
#include <vtk_jsoncpp.h>

#include <iterator>
#include <sstream>

namespace hillshade {
namespace {

/// An annotation, which state files and undo keep: the map's stops on both sides of its hinge.
constexpr const char* Hinged = "Hillshade.Hinged";

ColorStops Remembered(vtkSMProxy* map) {
  std::istringstream text(map->HasAnnotation(Hinged) ? map->GetAnnotation(Hinged) : "");
  text.imbue(std::locale::classic());
  return StopsOf({std::istream_iterator<double>(text), {}});
}

std::optional<ColorStops> MatchPreset(const ColorStops& shown) {
  auto* presets = vtkSMTransferFunctionPresets::GetInstance();
  for (unsigned index = 0; index < presets->GetNumberOfPresets(); ++index) {
    const Json::Value& points = presets->GetPreset(index)["RGBPoints"];
    if (!points.isArray() || !points[0].isNumeric() || points[0].asDouble() > 0 ||
        points.size() < 4 * shown.size()) {
      continue;
    }
    std::vector<double> numbers;
    for (const Json::Value& number : points) {
      numbers.push_back(number.isNumeric() ? number.asDouble() : Missing);
    }
    if (auto whole = MatchHinged(StopsOf(numbers), shown)) {
      return whole;
    }
  }
  return std::nullopt;
}

} // namespace

ColorStops GetStops(vtkSMProxy* map) {
  return StopsOf(vtkSMPropertyHelper(map, "RGBPoints").GetDoubleArray());
}

void SetStops(vtkSMProxy* map, const ColorStops& stops) {
  const std::vector<double> numbers = NumbersOf(stops);
  vtkSMPropertyHelper(map, "RGBPoints").Set(numbers.data(), static_cast<unsigned>(numbers.size()));
}

void RememberHinged(vtkSMProxy* map, const ColorStops& whole) {
  if (!HingeOf(whole)) {
    if (map->HasAnnotation(Hinged)) {
      map->RemoveAnnotation(Hinged);
    }
  } else if (NumbersOf(Remembered(map)) != NumbersOf(whole)) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text.precision(std::numeric_limits<double>::max_digits10);
    for (const double number : NumbersOf(whole)) {
      text << number << ' ';
    }
    map->SetAnnotation(Hinged, text.str().c_str());
  }
}

void NoteHinge(vtkSMProxy* map) {
  if (!map->HasAnnotation(Hinged)) {
    RememberHinged(map, GetStops(map));
  }
}

void KeepHinge(vtkSMProxy* map) {
  const ColorStops shown = GetStops(map);
  auto whole = MatchHinged(Remembered(map), shown);
  whole = whole ? whole : MatchPreset(shown);
  if (!whole) {
    RememberHinged(map, shown);
    return;
  }
  const Interval range = {shown.front().at, shown.back().at};
  const ColorStops kept = Stretched(*whole, range);
  RememberHinged(map, HingeOf(kept) ? kept : *whole);
  SetStops(map, kept);
  map->UpdateVTKObjects();
}

} // namespace hillshade
