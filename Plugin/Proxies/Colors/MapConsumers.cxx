#include "Plugin/Proxies/Colors/MapConsumers.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/ColorMaps.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Colors/UnderDrape.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMPropertyHelper.h>

#include <algorithm>

namespace hillshade {

std::vector<vtkSMProxy*> TerrainMapsOf(vtkSMProxy* consumer) {
  if (!consumer->HasAnnotation(ColoredArray)) {
    return {};
  }
  std::vector<vtkSMProxy*> maps = {
      vtkSMPropertyHelper(consumer, consumer->GetProperty("ColorMap") ? "ColorMap" : "LookupTable")
          .GetAsProxy(),
      MapSetAside(consumer), MapUnderDrape(consumer)};
  maps.erase(std::remove(maps.begin(), maps.end(), nullptr), maps.end());
  return maps;
}

bool TerrainUses(vtkSMProxy* map) {
  for (const char* group : {"sources", "representations"}) {
    for (vtkSMProxy* consumer : ProxiesIn(map->GetSessionProxyManager(), group)) {
      const auto maps = TerrainMapsOf(consumer);
      if (std::count(maps.begin(), maps.end(), map) > 0) {
        return true;
      }
    }
  }
  return false;
}

std::vector<vtkSMProxy*> OtherConsumers(vtkSMProxy* map, vtkSMProxy* consumer) {
  std::vector<vtkSMProxy*> others;
  for (const char* group : {"sources", "representations"}) {
    for (vtkSMProxy* other : ConsumersIn(group, map)) {
      if (other != consumer && other->HasAnnotation(ColoredArray)) {
        others.push_back(other);
      }
    }
  }
  return others;
}

bool IsColoredByArray(vtkSMProxy* proxy) {
  auto* display = vtkSMPVRepresentationProxy::SafeDownCast(proxy);
  return display && display->GetUsingScalarColoring();
}

std::vector<vtkSMProxy*> StockDisplays(vtkSMProxy* map) {
  std::vector<vtkSMProxy*> displays;
  for (vtkSMProxy* consumer : ConsumersIn("representations", map)) {
    if (!consumer->HasAnnotation(ColoredArray) && IsColoredByArray(consumer)) {
      displays.push_back(consumer);
    }
  }
  return displays;
}

vtkSMProxy* ReaderOf(vtkSMProxy* proxy) {
  // A filter passes its drape's values on, to be coloured by the displays below it.
  const char* colored = proxy->GetAnnotation(ColoredArray);
  for (vtkSMProxy* above = proxy; above; above = InputOf(above)) {
    const char* derived = above->GetAnnotation(DerivedArray);
    if (derived && *derived != 0 && DrapeOf(above) &&
        (above == proxy || (colored && std::string_view(colored) == derived))) {
      proxy = DrapeOf(above);
      break;
    }
  }
  return FirstSourceOf(proxy);
}

bool ComesFromTerrainReader(vtkSMProxy* proxy) {
  const char* algorithm = ReaderOf(proxy)->GetVTKClassName();
  return algorithm && std::string_view(algorithm) == "vtkTerrainReader";
}

bool ColorsOtherData(vtkSMProxy* map, vtkSMProxy* consumer) {
  const auto displays = StockDisplays(map);
  return std::any_of(displays.begin(), displays.end(), [&](vtkSMProxy* display) {
    vtkSMProxy* reader = ReaderOf(display);
    return !ComesFromTerrainReader(reader) && !DependsOn(InputOf(consumer), reader) &&
           !DependsOn(DrapeOf(consumer), reader);
  });
}

bool SharesReader(const std::vector<vtkSMProxy*>& others, vtkSMProxy* consumer) {
  return std::any_of(others.begin(), others.end(),
                     [&](vtkSMProxy* other) { return ReaderOf(other) == ReaderOf(consumer); });
}

bool RefitsEachLayer(vtkSMProxy* consumer) {
  vtkSMProperty* fit = ShadingProperty(consumer, "Fit");
  return fit && vtkSMPropertyHelper(fit).GetAsInt() != 0;
}

} // namespace hillshade
