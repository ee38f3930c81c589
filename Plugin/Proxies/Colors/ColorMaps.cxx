#include "Plugin/Proxies/Colors/ColorMaps.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/Hinges.h"
#include "Plugin/Proxies/Colors/Legend.h"
#include "Plugin/Proxies/Colors/MapConsumers.h"
#include "Plugin/Proxies/Colors/Presets.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "vtkSMHillshadeProxy.h"

#include <vtkSMCoreUtilities.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMParaViewPipelineController.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyIterator.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMTrace.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>

#include <algorithm>
#include <iterator>
#include <sstream>

namespace hillshade {
namespace {

/// An annotation, which state files keep: the stops and settings that a map had when it was fitted.
/// A difference from them is an edit by the user.
constexpr const char* FittedLook = "Hillshade.FittedLook";
/// The one before it. ParaView's undo takes a map's stops back, but not its annotations.
constexpr const char* EarlierLook = "Hillshade.EarlierLook";
/// An annotation of a map that was released with edits, which the next terrain keeps.
constexpr const char* Released = "Hillshade.Released";
constexpr std::array LookSettings = {"ColorSpace",        "Discretize",    "NumberOfTableValues",
                                     "UseLogScale",       "IndexedLookup", "UseBelowRangeColor",
                                     "UseAboveRangeColor"};

std::string LookOf(vtkSMProxy* map, bool withRange) {
  std::ostringstream look;
  look.imbue(std::locale::classic());
  auto points = vtkSMPropertyHelper(map, "RGBPoints").GetDoubleArray();
  const Interval range = points.size() < 8 ? Interval{0, 1} : Interval{points[0], points.end()[-4]};
  for (std::size_t index = 0; index < points.size(); ++index) {
    const bool relative = index % 4 == 0 && !withRange;
    look.precision(withRange ? 9 : 3);
    look << (relative ? (points[index] - range.low) / range.Length() : points[index]) << ' ';
  }
  for (const char* setting : LookSettings) {
    look << vtkSMPropertyHelper(map, setting).GetAsInt() << ' ';
  }
  return look.str();
}

ColorStops FittedStops(vtkSMProxy* map) {
  std::istringstream look(map->GetAnnotation(FittedLook));
  look.imbue(std::locale::classic());
  std::vector<double> numbers{std::istream_iterator<double>(look), {}};
  numbers.resize(numbers.size() - std::min(numbers.size(), LookSettings.size()));
  return StopsOf(numbers);
}

/// What ParaView gives a new array, by the user's settings.
vtkSmartPointer<vtkSMProxy> FreshMap(vtkSMProxy* beside) {
  auto fresh = vtk::TakeSmartPointer(
      beside->GetSessionProxyManager()->NewProxy("lookup_tables", "PVLookupTable"));
  vtkNew<vtkSMParaViewPipelineController>()->InitializeProxy(fresh);
  return fresh;
}

bool HasDefaultLook(vtkSMProxy* map) {
  return LookOf(map, false) == LookOf(FreshMap(map), false);
}

bool IsLocked(vtkSMProxy* map) {
  return vtkSMPropertyHelper(map, "AutomaticRescaleRangeMode").GetAsInt() ==
         vtkSMTransferFunctionManager::NEVER;
}

/// Whether they agree to the digits that FittedLook keeps.
bool AreClose(double a, double b) {
  return std::abs(a - b) <= 1e-8 * std::abs(a);
}

bool AreInSamePlaces(const ColorStops& a, const ColorStops& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const ColorStop& p, const ColorStop& q) { return AreClose(p.at, q.at); });
}

bool HasRange(vtkSMProxy* map, const Interval& wanted) {
  const Interval range = MapRange(map);
  return std::abs(range.low - wanted.low) + std::abs(range.high - wanted.high) <=
         1e-6 * range.Length();
}

/// Whether the range is ParaView's doing: never set, or that of the data on show.
bool HasAutomaticRange(vtkSMProxy* map, const Interval& data) {
  return !IsLocked(map) && (!vtkSMPropertyHelper(map, "ScalarRangeInitialized").GetAsInt() ||
                            HasRange(map, data) || HasRangeOnShow(map));
}

bool SharesReader(const std::vector<vtkSMProxy*>& others, vtkSMProxy* consumer) {
  return std::any_of(others.begin(), others.end(),
                     [&](vtkSMProxy* other) { return ReaderOf(other) == ReaderOf(consumer); });
}

/// An annotation of a filter or a display: the map that was chosen for it, and not by its user.
constexpr const char* ChosenMap = "Hillshade.ChosenMap";

std::string NameOf(vtkSMProxy* map) {
  const char* name = map->GetSessionProxyManager()->GetProxyName("lookup_tables", map);
  return name ? name : "";
}

vtkSMProxy* Choose(vtkSMProxy* map, vtkSMProxy* consumer) {
  consumer->SetAnnotation(ChosenMap, NameOf(map).c_str());
  return map;
}

bool RefitsEachLayer(vtkSMProxy* consumer) {
  vtkSMProperty* fit = ShadingProperty(consumer, "Fit");
  return fit && vtkSMPropertyHelper(fit).GetAsInt() != 0;
}

/// Whether another consumer shares the map, while one of them rescales it to each layer of a cube.
bool IsContested(vtkSMProxy* map, vtkSMProxy* consumer) {
  const auto others = OtherConsumers(map, consumer);
  return std::any_of(others.begin(), others.end(), [&](vtkSMProxy* other) {
    const bool isDisplay = other->GetProperty("Visibility") != nullptr;
    const bool matters = !isDisplay || (FilterAbove(other) != consumer &&
                                        vtkSMPropertyHelper(other, "Visibility").GetAsInt() != 0);
    return matters && other != FilterAbove(InputOf(consumer)) &&
           (RefitsEachLayer(consumer) || RefitsEachLayer(other));
  });
}

/// The first of the maps named like Elevation, Elevation_2 that `consumer` may have.
vtkSMProxy* FindMap(vtkSMProxy* consumer, const std::string& array, bool toRescale) {
  const auto spares = [&](vtkSMProxy* map) {
    return !toRescale || !WouldRecolorOthers(map, consumer);
  };
  const vtkNew<vtkSMProxyIterator> maps;
  maps->SetSessionProxyManager(consumer->GetSessionProxyManager());
  maps->SetModeToOneGroup();
  for (maps->Begin("lookup_tables"); !maps->IsAtEnd(); maps->Next()) {
    if (IsMapOf(maps->GetProxy(), array) &&
        SharesReader(OtherConsumers(maps->GetProxy(), consumer), consumer) &&
        !IsContested(maps->GetProxy(), consumer) && spares(maps->GetProxy())) {
      return maps->GetProxy();
    }
  }
  for (int number = 1;; ++number) {
    const std::string name = number == 1 ? array : array + "_" + std::to_string(number);
    vtkSMProxy* map = vtkNew<vtkSMTransferFunctionManager>()->GetColorTransferFunction(
        name.c_str(), consumer->GetSessionProxyManager());
    if (spares(map) && (OtherConsumers(map, consumer).empty() ||
                        (!map->HasAnnotation(FittedLook) && !IsContested(map, consumer)))) {
      return map;
    }
  }
}

void NoteFit(vtkSMProxy* map) {
  const std::string look = LookOf(map, true);
  if (map->HasAnnotation(FittedLook) && look != map->GetAnnotation(FittedLook)) {
    map->SetAnnotation(EarlierLook, map->GetAnnotation(FittedLook));
  }
  map->SetAnnotation(FittedLook, look.c_str());
}

/// Gives the map these stops, locks its range, and records the result in FittedLook.
void Fit(vtkSMProxy* map, const ColorStops& stops) {
  SetStops(map, stops);
  vtkSMPropertyHelper(map, "ColorSpace").Set("RGB");
  vtkSMPropertyHelper(map, "Discretize").Set(0);
  vtkSMPropertyHelper(map, "ScalarRangeInitialized").Set(1);
  // ParaView's own rescaling would count missing data, move the coast, and follow other datasets.
  vtkSMPropertyHelper(map, "AutomaticRescaleRangeMode").Set(vtkSMTransferFunctionManager::NEVER);
  NoteFit(map);
  map->RemoveAnnotation(Released);
}

/// Fits a released map, but for the colours, the range or the bands that the user gave it.
void FitAroundEdits(vtkSMProxy* map, const ColorStops& preset, const Interval& data) {
  const auto fresh = FreshMap(map);
  const auto valueOf = [](vtkSMProxy* proxy, const char* name) {
    return vtkSMPropertyHelper(proxy, name).GetAsInt();
  };
  const ColorStops shown = GetStops(map);
  const bool ownColors = !HaveSameColors(shown, GetStops(fresh));
  const int space = valueOf(map, "ColorSpace");
  const bool banded = valueOf(map, "Discretize") != 0 &&
                      valueOf(map, "NumberOfTableValues") != valueOf(fresh, "NumberOfTableValues");
  const Interval range = HasAutomaticRange(map, data) && valueOf(map, "UseLogScale") == 0
                             ? Interval{preset.front().at, preset.back().at}
                             : MapRange(map);
  Fit(map, preset);
  SetStops(map, Stretched(ownColors ? shown : preset, range));
  vtkSMPropertyHelper(map, "Discretize").Set(banded ? 1 : 0);
  if (ownColors) {
    vtkSMPropertyHelper(map, "ColorSpace").Set(space);
  }
}

void Unfit(vtkSMProxy* map, bool followsLayers) {
  const auto fresh = FreshMap(map);
  const auto reset = [&](const char* name) {
    map->GetProperty(name)->Copy(fresh->GetProperty(name));
  };
  const ColorStops fitted = FittedStops(map);
  const ColorStops shown = GetStops(map);
  if (fitted.empty() || shown.empty()) {
    return;
  }
  const bool rescaled = !AreClose(shown.front().at, fitted.front().at) ||
                        !AreClose(shown.back().at, fitted.back().at);
  const bool ownRange =
      (rescaled && !followsLayers) || vtkSMPropertyHelper(map, "UseLogScale").GetAsInt() != 0;
  if (HaveSameColors(shown, fitted) && (rescaled || AreInSamePlaces(shown, fitted))) {
    SetStops(map, Rescaled(GetStops(fresh), MapRange(ownRange ? map : fresh.Get())));
    reset("ColorSpace");
  }
  if (vtkSMPropertyHelper(map, "Discretize").GetAsInt() == 0) {
    reset("Discretize");
  }
  if (IsLocked(map)) {
    reset("AutomaticRescaleRangeMode");
  }
  map->UpdateVTKObjects();
  if (ownRange || !HasDefaultLook(map)) {
    map->SetAnnotation(Released, "1");
  }
  if (ownRange) {
    return;
  }
  for (vtkSMProxy* function :
       {map, vtkSMPropertyHelper(map, "ScalarOpacityFunction").GetAsProxy()}) {
    if (function) {
      vtkSMPropertyHelper(function, "ScalarRangeInitialized").Set(0);
      function->UpdateVTKObjects();
    }
  }
  for (vtkSMProxy* display : StockDisplays(map)) {
    vtkSMPVRepresentationProxy::SafeDownCast(display)->RescaleTransferFunctionToDataRange(true,
                                                                                          true);
  }
}

} // namespace

bool HasRangeOnShow(vtkSMProxy* map) {
  double shown[2];
  return vtkSMTransferFunctionProxy::ComputeDataRange(map, shown) &&
         (vtkSMCoreUtilities::AdjustRange(shown), HasRange(map, {shown[0], shown[1]}));
}

bool IsFittedToAnother(vtkSMProxy* map, vtkSMProxy* consumer) {
  const auto others = OtherConsumers(map, consumer);
  return map->HasAnnotation(FittedLook) && LookOf(map, true) == map->GetAnnotation(FittedLook) &&
         !others.empty() && !SharesReader(others, consumer);
}

bool IsMapOf(vtkSMProxy* map, const std::string& array) {
  const std::string base = vtkSMCoreUtilities::SanitizeName(array);
  const std::string name = NameOf(map);
  return name.rfind(base + ".", 0) == 0 ||
         (name.rfind(base + "_", 0) == 0 &&
          name.find_first_not_of("0123456789", base.size() + 1) == name.find('.'));
}

vtkSMProxy* ColorMapFor(vtkSMProxy* consumer, const std::string& array) {
  return Choose(FindMap(consumer, array, false), consumer);
}

vtkSMProxy* SecondMapFor(vtkSMProxy* consumer, const std::string& array) {
  return FindMap(consumer, array, true);
}

vtkSMProxy* Uncontested(vtkSMProxy* map, vtkSMProxy* consumer, const std::string& array) {
  const char* chosen = consumer->GetAnnotation(ChosenMap);
  if (!chosen || chosen != NameOf(map) || !IsContested(map, consumer)) {
    return map;
  }
  vtkSMProxy* own = ColorMapFor(consumer, array);
  if (OtherConsumers(own, consumer).empty()) {
    own->Copy(map, "vtkSMProxyProperty");
    own->SetAnnotation(FittedLook, map->GetAnnotation(FittedLook));
    own->UpdateVTKObjects();
  }
  return own;
}

bool NoLongerFits(vtkSMProxy* map, vtkSMProxy* consumer, const DataSummary& data) {
  double range[2];
  if (!map || data.range.Empty() || !vtkSMTransferFunctionProxy::GetRange(map, range)) {
    return false;
  }
  const double length = data.range.Length();
  if (std::min(range[1], data.range.high) - std::max(range[0], data.range.low) < length / 2) {
    return true;
  }
  // A map that is shared may still suit the others.
  const auto others = OtherConsumers(map, consumer);
  return length > 0 && length < (range[1] - range[0]) / 20 &&
         std::all_of(others.begin(), others.end(), [&](vtkSMProxy* other) {
           return other->GetProperty("Visibility") && FilterAbove(other) == consumer;
         });
}

void UseColorMap(vtkSMProxy* display, vtkSMProxy* map) {
  vtkSMPropertyHelper(display, "LookupTable").Set(map);
  // ParaView rescales a display's opacity function together with its colours.
  vtkSMProxy* opacity = vtkSMPropertyHelper(map, "ScalarOpacityFunction").GetAsProxy();
  if (opacity && display->GetProperty("ScalarOpacityFunction")) {
    vtkSMPropertyHelper(display, "ScalarOpacityFunction").Set(opacity);
  }
}

bool WouldRecolorOthers(vtkSMProxy* map, vtkSMProxy* consumer) {
  return !IsLocked(map) && ColorsOtherData(map, consumer);
}

vtkSMProxy* MoveToOwnMap(vtkSMProxy* consumer, const std::string& array) {
  vtkSMProxy* map = Choose(FindMap(consumer, array, true), consumer);
  if (consumer->GetProperty("ColorMap")) {
    vtkSMPropertyHelper(consumer, "ColorMap").Set(map);
  } else {
    UseColorMap(consumer, map);
  }
  return map;
}

Interval MapRange(vtkSMProxy* map) {
  double range[2] = {0, 1};
  vtkSMTransferFunctionProxy::GetRange(map, range);
  return {range[0], range[1]};
}

void RescaleMap(vtkSMProxy* map, const Interval& range) {
  for (vtkSMProxy* function :
       {map, vtkSMPropertyHelper(map, "ScalarOpacityFunction").GetAsProxy()}) {
    vtkSMTransferFunctionProxy::RescaleTransferFunction(function, range.low, range.high);
  }
}

void FitColorMap(vtkSMProxy* map, vtkSMProxy* consumer, const DataSummary& data,
                 bool positiveDown) {
  SM_SCOPED_TRACE(BlockTraceItems); // a replay fits again
  const char* chosen = consumer->GetAnnotation(ChosenMap);
  if (chosen && chosen == NameOf(map) && WouldRecolorOthers(map, consumer)) {
    map = MoveToOwnMap(consumer, data.colors.name.empty() ? PointHeights : data.colors.name);
  }
  const ColorStops preset = StopsOf(PresetFor(data, positiveDown));
  const auto others = OtherConsumers(map, consumer);
  if (map->HasAnnotation(EarlierLook) && LookOf(map, true) == map->GetAnnotation(EarlierLook)) {
    NoteFit(map);
  }
  if (map->HasAnnotation(FittedLook)) {
    if (LookOf(map, true) != map->GetAnnotation(FittedLook) ||
        !(others.empty() || SharesReader(others, consumer))) {
      return;
    }
    Fit(map, preset);
  } else if (HasDefaultLook(map) && HasAutomaticRange(map, data.range)) {
    Fit(map, preset);
  } else if (map->HasAnnotation(Released) && !IsLocked(map)) {
    FitAroundEdits(map, preset, data.range);
  } else if (IsLocked(map) && HaveSameColors(GetStops(map), preset) &&
             AreInSamePlaces(GetStops(map), preset)) {
    map->SetAnnotation(FittedLook, LookOf(map, true).c_str()); // Python states keep no annotations
  } else {
    return;
  }
  map->UpdateVTKObjects();
  if (vtkSMProxy* opacity = vtkSMPropertyHelper(map, "ScalarOpacityFunction").GetAsProxy()) {
    const Interval range = MapRange(map);
    vtkSMTransferFunctionProxy::RescaleTransferFunction(opacity, range.low, range.high);
  }
}

void ReleaseColorMap(vtkSMProxy* map, vtkSMProxy* last) {
  if (!IsRegistered(map, "lookup_tables") || TerrainUses(map)) {
    return;
  }
  SM_SCOPED_TRACE(BlockTraceItems);
  ReleaseLegends(map, last);
  ReleaseHinge(map);
  // A table that the user imported brings its own range and lock.
  if (map->HasAnnotation(FittedLook) && !ShowsImportedTable(map)) {
    Unfit(map, RefitsEachLayer(last));
  }
  map->RemoveAnnotation(FittedLook);
  map->RemoveAnnotation(EarlierLook);
}

} // namespace hillshade
