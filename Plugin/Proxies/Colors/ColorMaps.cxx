#include "Plugin/Proxies/Colors/ColorMaps.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/MapConsumers.h"
#include "Plugin/Proxies/Colors/MapFit.h"
#include "Plugin/Proxies/Colors/MapStops.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "vtkSMHillshadeProxy.h"

#include <vtkSMCoreUtilities.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMTransferFunctionManager.h>

#include <algorithm>

namespace hillshade {
namespace {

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

/// Whether another consumer shares the map, while one of them rescales it to each layer of a cube.
bool IsContested(vtkSMProxy* map, vtkSMProxy* consumer) {
  const auto others = OtherConsumers(map, consumer);
  return std::any_of(others.begin(), others.end(), [&](vtkSMProxy* other) {
    const bool isDisplay = other->GetProperty("Visibility") != nullptr;
    const bool matters = !isDisplay || (FilterAbove(other) != consumer && IsVisible(other));
    return matters && other != FilterAbove(InputOf(consumer)) &&
           (RefitsEachLayer(consumer) || RefitsEachLayer(other));
  });
}

/// The first of the maps named like Elevation, Elevation_2 that `consumer` may have.
vtkSMProxy* FindMap(vtkSMProxy* consumer, const std::string& array, bool toRescale) {
  const auto spares = [&](vtkSMProxy* map) {
    return !toRescale || !WouldRecolorOthers(map, consumer);
  };
  for (vtkSMProxy* map : ProxiesIn(consumer->GetSessionProxyManager(), "lookup_tables")) {
    if (IsMapOf(map, array) && SharesReader(OtherConsumers(map, consumer), consumer) &&
        !IsContested(map, consumer) && spares(map)) {
      return map;
    }
  }
  for (int number = 1;; ++number) {
    const std::string name = number == 1 ? array : array + "_" + std::to_string(number);
    vtkSMProxy* map = vtkNew<vtkSMTransferFunctionManager>()->GetColorTransferFunction(
        name.c_str(), consumer->GetSessionProxyManager());
    if (spares(map) && (OtherConsumers(map, consumer).empty() ||
                        (!WasFitted(map) && !IsContested(map, consumer)))) {
      return map;
    }
  }
}

} // namespace

bool IsMapOf(vtkSMProxy* map, const std::string& array) {
  const std::string base = vtkSMCoreUtilities::SanitizeName(array);
  const std::string name = NameOf(map);
  return name.rfind(base + ".", 0) == 0 ||
         (name.rfind(base + "_", 0) == 0 &&
          name.find_first_not_of("0123456789", base.size() + 1) == name.find('.'));
}

std::string MapNameFor(const std::string& array) {
  return array.empty() ? "Elevation" : array;
}

bool WasChosenFor(vtkSMProxy* consumer, vtkSMProxy* map) {
  const char* chosen = consumer->GetAnnotation(ChosenMap);
  return chosen && chosen == NameOf(map);
}

vtkSMProxy* ColorMapFor(vtkSMProxy* consumer, const std::string& array) {
  return Choose(FindMap(consumer, array, false), consumer);
}

vtkSMProxy* SecondMapFor(vtkSMProxy* consumer, const std::string& array) {
  return FindMap(consumer, array, true);
}

vtkSMProxy* Uncontested(vtkSMProxy* map, vtkSMProxy* consumer, const std::string& array) {
  if (!WasChosenFor(consumer, map) || !IsContested(map, consumer)) {
    return map;
  }
  vtkSMProxy* own = ColorMapFor(consumer, array);
  if (OtherConsumers(own, consumer).empty()) {
    CopyFit(map, own);
  }
  return own;
}

void UseColorMap(vtkSMProxy* display, vtkSMProxy* map) {
  vtkSMPropertyHelper(display, "LookupTable").Set(map);
  // ParaView rescales a display's opacity function together with its colours.
  vtkSMProxy* opacity = OpacityOf(map);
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

} // namespace hillshade
