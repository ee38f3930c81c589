#include "Plugin/Proxies/Colors/MapFit.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/ColorMaps.h"
#include "Plugin/Proxies/Colors/Hinges.h"
#include "Plugin/Proxies/Colors/LegendStyle.h"
#include "Plugin/Proxies/Colors/MapConsumers.h"
#include "Plugin/Proxies/Colors/MapStops.h"
#include "Plugin/Proxies/Colors/Presets.h"
#include "Plugin/Proxies/Filters/vtkSMHillshadeProxy.h"

#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMParaViewPipelineController.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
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

/// Whether they agree to the digits that FittedLook keeps.
bool AreClose(double a, double b) {
  return std::abs(a - b) <= 1e-8 * std::abs(a);
}

bool AreInSamePlaces(const ColorStops& a, const ColorStops& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const ColorStop& p, const ColorStop& q) { return AreClose(p.at, q.at); });
}

/// Whether the range is ParaView's doing: never set, or that of the data on show.
bool HasAutomaticRange(vtkSMProxy* map, const Interval& data) {
  return !IsLocked(map) && (!vtkSMPropertyHelper(map, "ScalarRangeInitialized").GetAsInt() ||
                            HasRange(map, data) || HasRangeOnShow(map));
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
  for (vtkSMProxy* function : {map, OpacityOf(map)}) {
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

void FitColorMap(vtkSMProxy* map, vtkSMProxy* consumer, const DataSummary& data,
                 bool positiveDown) {
  SM_SCOPED_TRACE(BlockTraceItems); // a replay fits again
  if (WasChosenFor(consumer, map) && WouldRecolorOthers(map, consumer)) {
    map = MoveToOwnMap(consumer, MapNameFor(data.colors.name));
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
  if (vtkSMProxy* opacity = OpacityOf(map)) {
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

bool IsFittedToAnother(vtkSMProxy* map, vtkSMProxy* consumer) {
  const auto others = OtherConsumers(map, consumer);
  return map->HasAnnotation(FittedLook) && LookOf(map, true) == map->GetAnnotation(FittedLook) &&
         !others.empty() && !SharesReader(others, consumer);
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

void CopyFit(vtkSMProxy* map, vtkSMProxy* copy) {
  copy->Copy(map, "vtkSMProxyProperty");
  copy->SetAnnotation(FittedLook, map->GetAnnotation(FittedLook));
  copy->UpdateVTKObjects();
}

bool WasFitted(vtkSMProxy* map) {
  return map->HasAnnotation(FittedLook);
}

} // namespace hillshade
