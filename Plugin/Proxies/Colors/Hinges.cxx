#include "Plugin/Proxies/Colors/Hinges.h"

#include "Plugin/Proxies/Colors/MapConsumers.h"
#include "Plugin/Proxies/Colors/MapStops.h"
#include "Plugin/Proxies/Colors/Presets.h"

#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMTransferFunctionPresets.h>
#include <vtk_jsoncpp.h>

#include <algorithm>
#include <iterator>
#include <sstream>

namespace hillshade {
namespace {

/// An annotation, which state files and undo keep: the map's stops on both sides of its hinge.
constexpr const char* Hinged = "Hillshade.Hinged";

/// An annotation: the stops of the table that was last imported.
constexpr const char* Imported = "Hillshade.Imported";

ColorStops Remembered(vtkSMProxy* map, const char* key = Hinged) {
  std::istringstream text(map->HasAnnotation(key) ? map->GetAnnotation(key) : "");
  text.imbue(std::locale::classic());
  return StopsOf({std::istream_iterator<double>(text), {}});
}

void Remember(vtkSMProxy* map, const char* key, const ColorStops& stops) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(std::numeric_limits<double>::max_digits10);
  for (const double number : NumbersOf(stops)) {
    text << number << ' ';
  }
  map->SetAnnotation(key, text.str().c_str());
}

bool IsOwnPreset(const ColorStops& stops) {
  const auto presets = HingedPresets();
  return std::any_of(presets.begin(), presets.end(), [&](const std::vector<double>& points) {
    const ColorStops own = StopsOf(points);
    return HaveSameColors(stops, own) || HaveSameColors(stops, {own.rbegin(), own.rend()});
  });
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

void RememberHinged(vtkSMProxy* map, const ColorStops& whole) {
  if (!HingeOf(whole)) {
    if (map->HasAnnotation(Hinged)) {
      map->RemoveAnnotation(Hinged);
    }
  } else if (NumbersOf(Remembered(map)) != NumbersOf(whole)) {
    Remember(map, Hinged, whole);
  }
}

void NoteHinge(vtkSMProxy* map) {
  const ColorStops shown = GetStops(map);
  if (!map->HasAnnotation(Hinged) && HingeOf(shown) && (IsOwnPreset(shown) || TerrainUses(map))) {
    RememberHinged(map, shown);
  }
}

void ReleaseHinge(vtkSMProxy* map) {
  if (!IsOwnPreset(Remembered(map)) && !ShowsImportedTable(map)) {
    RememberHinged(map, {});
  }
}

void NoteImportedTable(vtkSMProxy* map) {
  Remember(map, Imported, map->HasAnnotation(Hinged) ? Remembered(map) : GetStops(map));
}

bool ShowsImportedTable(vtkSMProxy* map) {
  return HaveSameColors(Remembered(map, Imported),
                        map->HasAnnotation(Hinged) ? Remembered(map) : GetStops(map));
}

void KeepHinge(vtkSMProxy* map) {
  const ColorStops shown = GetStops(map);
  auto whole = MatchHinged(Remembered(map), shown);
  if (!whole) {
    whole = MatchPreset(shown);
    const bool editedInPlace = !whole && map->HasAnnotation(Hinged);
    if (!editedInPlace && !IsOwnPreset(whole.value_or(shown)) && !TerrainUses(map)) {
      RememberHinged(map, {});
      return;
    }
  }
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
