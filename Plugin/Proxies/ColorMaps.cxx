#include "Plugin/Proxies/ColorMaps.h"

#include "Plugin/Proxies/Controls.h"
#include "Plugin/Proxies/Overlays.h"
#include "Plugin/Proxies/Presets.h"
#include "Plugin/Proxies/ProxyTools.h"
#include "vtkSMHillshadeProxy.h"

#include <vtkSMCoreUtilities.h>
#include <vtkSMParaViewPipelineController.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyIterator.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>

#include <algorithm>
#include <sstream>

namespace hillshade {
namespace {

/// An annotation, which state files keep: the look that a map had when it was fitted.
constexpr const char* FittedLook = "Hillshade.FittedLook";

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
  for (const char* setting : {"ColorSpace", "Discretize", "NumberOfTableValues", "UseLogScale",
                              "IndexedLookup", "UseBelowRangeColor", "UseAboveRangeColor"}) {
    look << vtkSMPropertyHelper(map, setting).GetAsInt() << ' ';
  }
  return look.str();
}

bool HasDefaultLook(vtkSMProxy* map) {
  const auto fresh = vtk::TakeSmartPointer(
      map->GetSessionProxyManager()->NewProxy("lookup_tables", "PVLookupTable"));
  vtkNew<vtkSMParaViewPipelineController>()->InitializeProxy(fresh);
  return LookOf(map, false) == LookOf(fresh, false);
}

/// Whether the range is ParaView's doing: never set, or that of the data on show.
bool HasAutomaticRange(vtkSMProxy* map, const Interval& data) {
  if (vtkSMPropertyHelper(map, "AutomaticRescaleRangeMode").GetAsInt() ==
      vtkSMTransferFunctionManager::NEVER) {
    return false;
  }
  double range[2];
  vtkSMTransferFunctionProxy::GetRange(map, range);
  const auto equals = [&](double low, double high) {
    return std::abs(range[0] - low) + std::abs(range[1] - high) <= 1e-6 * (range[1] - range[0]);
  };
  double shown[2];
  return !vtkSMPropertyHelper(map, "ScalarRangeInitialized").GetAsInt() ||
         equals(data.low, data.high) ||
         (vtkSMTransferFunctionProxy::ComputeDataRange(map, shown) &&
          (vtkSMCoreUtilities::AdjustRange(shown), equals(shown[0], shown[1])));
}

/// Where the values that a filter or a display colours come from.
vtkSMProxy* ReaderOf(vtkSMProxy* proxy) {
  const char* overlay = proxy->GetAnnotation(OverlayArray);
  if (overlay && *overlay != 0 && DrapeOf(proxy)) {
    proxy = DrapeOf(proxy);
  }
  while (vtkSMProxy* input = InputOf(proxy)) {
    proxy = input;
  }
  return proxy;
}

/// The filters and displays, other than `user`, that shade with `map`.
std::vector<vtkSMProxy*> OtherUsers(vtkSMProxy* map, vtkSMProxy* user) {
  std::vector<vtkSMProxy*> users;
  for (unsigned index = 0; index < map->GetNumberOfConsumers(); ++index) {
    vtkSMProxy* consumer = map->GetConsumerProxy(index);
    consumer = consumer ? consumer->GetTrueParentProxy() : nullptr;
    if (consumer && consumer != user && consumer->HasAnnotation(ColoredArray) &&
        (IsRegistered(consumer, "sources") || IsRegistered(consumer, "representations"))) {
      users.push_back(consumer);
    }
  }
  return users;
}

bool SharesReader(const std::vector<vtkSMProxy*>& others, vtkSMProxy* user) {
  return std::any_of(others.begin(), others.end(),
                     [&](vtkSMProxy* other) { return ReaderOf(other) == ReaderOf(user); });
}

/// An annotation of a filter or a display: the map that was chosen for it, and not by its user.
constexpr const char* ChosenMap = "Hillshade.ChosenMap";

std::string NameOf(vtkSMProxy* map) {
  const char* name = map->GetSessionProxyManager()->GetProxyName("lookup_tables", map);
  return name ? name : "";
}

vtkSMProxy* Choose(vtkSMProxy* map, vtkSMProxy* user) {
  user->SetAnnotation(ChosenMap, NameOf(map).c_str());
  return map;
}

bool RefitsEachLayer(vtkSMProxy* user) {
  vtkSMProperty* fit = ShadingProperty(user, "Fit");
  return fit && vtkSMPropertyHelper(fit).GetAsInt() != 0;
}

/// Whether sharing the map would let the layers of one user recolour another.
bool IsContested(vtkSMProxy* map, vtkSMProxy* user) {
  const auto others = OtherUsers(map, user);
  return std::any_of(others.begin(), others.end(), [&](vtkSMProxy* other) {
    const bool isDisplay = other->GetProperty("Visibility") != nullptr;
    const bool matters = !isDisplay || (FilterAbove(other) != user &&
                                        vtkSMPropertyHelper(other, "Visibility").GetAsInt() != 0);
    return matters && other != FilterAbove(InputOf(user)) &&
           (RefitsEachLayer(user) || RefitsEachLayer(other));
  });
}

/// Pale where the ground is level, and ever warmer and darker as it steepens.
std::vector<double> SlopeColors(double steepest) {
  return {0,
          0.93,
          0.96,
          0.88,
          0.25 * steepest,
          0.99,
          0.94,
          0.62,
          0.5 * steepest,
          0.99,
          0.74,
          0.38,
          0.75 * steepest,
          0.93,
          0.42,
          0.3,
          steepest,
          0.66,
          0.2,
          0.46};
}

} // namespace

bool IsFittedToAnother(vtkSMProxy* map, vtkSMProxy* user) {
  const auto others = OtherUsers(map, user);
  return map->HasAnnotation(FittedLook) && LookOf(map, true) == map->GetAnnotation(FittedLook) &&
         !others.empty() && !SharesReader(others, user);
}

bool IsMapOf(vtkSMProxy* map, const std::string& array) {
  const std::string base = vtkSMCoreUtilities::SanitizeName(array);
  const std::string name = NameOf(map);
  return name.rfind(base + ".", 0) == 0 ||
         (name.rfind(base + "_", 0) == 0 &&
          name.find_first_not_of("0123456789", base.size() + 1) == name.find('.'));
}

vtkSMProxy* ColorMapFor(vtkSMProxy* user, const std::string& array) {
  const vtkNew<vtkSMProxyIterator> maps;
  maps->SetSessionProxyManager(user->GetSessionProxyManager());
  maps->SetModeToOneGroup();
  for (maps->Begin("lookup_tables"); !maps->IsAtEnd(); maps->Next()) {
    if (IsMapOf(maps->GetProxy(), array) &&
        SharesReader(OtherUsers(maps->GetProxy(), user), user) &&
        !IsContested(maps->GetProxy(), user)) {
      return Choose(maps->GetProxy(), user);
    }
  }
  for (int number = 1;; ++number) {
    const std::string name = number == 1 ? array : array + "_" + std::to_string(number);
    vtkSMProxy* map = vtkNew<vtkSMTransferFunctionManager>()->GetColorTransferFunction(
        name.c_str(), user->GetSessionProxyManager());
    if (OtherUsers(map, user).empty() ||
        (!map->HasAnnotation(FittedLook) && !IsContested(map, user))) {
      return Choose(map, user);
    }
  }
}

vtkSMProxy* Uncontested(vtkSMProxy* map, vtkSMProxy* user, const std::string& array) {
  const char* chosen = user->GetAnnotation(ChosenMap);
  if (!chosen || chosen != NameOf(map) || !IsContested(map, user)) {
    return map;
  }
  vtkSMProxy* own = ColorMapFor(user, array);
  if (OtherUsers(own, user).empty()) {
    own->Copy(map, "vtkSMProxyProperty");
    own->SetAnnotation(FittedLook, map->GetAnnotation(FittedLook));
    own->UpdateVTKObjects();
  }
  return own;
}

bool HasOutgrown(const Assessment& data, vtkSMProxy* map) {
  double range[2];
  if (!map || data.range.Empty() || !vtkSMTransferFunctionProxy::GetRange(map, range)) {
    return false;
  }
  return std::min(range[1], data.range.high) - std::max(range[0], data.range.low) <
         data.range.Length() / 2;
}

void UseColorMap(vtkSMProxy* display, vtkSMProxy* map) {
  vtkSMPropertyHelper(display, "LookupTable").Set(map);
  // ParaView rescales a display's opacity function together with its colours.
  vtkSMProxy* opacity = vtkSMPropertyHelper(map, "ScalarOpacityFunction").GetAsProxy();
  if (opacity && display->GetProperty("ScalarOpacityFunction")) {
    vtkSMPropertyHelper(display, "ScalarOpacityFunction").Set(opacity);
  }
}

void FitColorMap(vtkSMProxy* map, vtkSMProxy* user, const Assessment& data, bool positiveDown) {
  const auto others = OtherUsers(map, user);
  const bool untouched = map->HasAnnotation(FittedLook)
                             ? LookOf(map, true) == map->GetAnnotation(FittedLook) &&
                                   (others.empty() || SharesReader(others, user))
                             : HasDefaultLook(map) && HasAutomaticRange(map, data.range);
  if (!untouched) {
    return;
  }
  const std::vector<double> points =
      data.colorsAreSlopes ? SlopeColors(data.range.high) : PresetFor(data, positiveDown);
  vtkSMPropertyHelper(map, "RGBPoints").Set(points.data(), static_cast<unsigned>(points.size()));
  vtkSMPropertyHelper(map, "ColorSpace").Set("RGB");
  vtkSMPropertyHelper(map, "Discretize").Set(0);
  vtkSMPropertyHelper(map, "ScalarRangeInitialized").Set(1);
  // ParaView's own rescaling would count missing data, move the coast, and follow other datasets.
  vtkSMPropertyHelper(map, "AutomaticRescaleRangeMode").Set(vtkSMTransferFunctionManager::NEVER);
  map->UpdateVTKObjects();
  if (vtkSMProxy* opacity = vtkSMPropertyHelper(map, "ScalarOpacityFunction").GetAsProxy()) {
    vtkSMTransferFunctionProxy::RescaleTransferFunction(opacity, points[0], points.end()[-4]);
  }
  map->SetAnnotation(FittedLook, LookOf(map, true).c_str());
}

} // namespace hillshade
