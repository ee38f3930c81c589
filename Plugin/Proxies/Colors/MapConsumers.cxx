#include "Plugin/Proxies/Colors/MapConsumers.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/ColorMaps.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Colors/UnderDrape.h"

#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyIterator.h>

#include <algorithm>

namespace hillshade {
namespace {

/// The open filters and displays that have `map` in a property.
std::vector<vtkSMProxy*> Consumers(vtkSMProxy* map) {
  std::vector<vtkSMProxy*> consumers;
  for (unsigned index = 0; index < map->GetNumberOfConsumers(); ++index) {
    vtkSMProxy* consumer = map->GetConsumerProxy(index);
    consumer = consumer ? consumer->GetTrueParentProxy() : nullptr;
    if (consumer && std::count(consumers.begin(), consumers.end(), consumer) == 0 &&
        (IsRegistered(consumer, "sources") || IsRegistered(consumer, "representations"))) {
      consumers.push_back(consumer);
    }
  }
  return consumers;
}

} // namespace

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
  const vtkNew<vtkSMProxyIterator> consumers;
  consumers->SetSessionProxyManager(map->GetSessionProxyManager());
  consumers->SetModeToOneGroup();
  for (const char* group : {"sources", "representations"}) {
    for (consumers->Begin(group); !consumers->IsAtEnd(); consumers->Next()) {
      const auto maps = TerrainMapsOf(consumers->GetProxy());
      if (std::count(maps.begin(), maps.end(), map) > 0) {
        return true;
      }
    }
  }
  return false;
}

std::vector<vtkSMProxy*> OtherConsumers(vtkSMProxy* map, vtkSMProxy* consumer) {
  std::vector<vtkSMProxy*> others;
  for (vtkSMProxy* other : Consumers(map)) {
    if (other != consumer && other->HasAnnotation(ColoredArray)) {
      others.push_back(other);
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
  for (vtkSMProxy* consumer : Consumers(map)) {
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
  while (vtkSMProxy* input = InputOf(proxy)) {
    proxy = input;
  }
  return proxy;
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

} // namespace hillshade
