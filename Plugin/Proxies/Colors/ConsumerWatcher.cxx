#include "Plugin/Proxies/Colors/ConsumerWatcher.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/ColorMaps.h"
#include "Plugin/Proxies/Colors/Hinges.h"
#include "Plugin/Proxies/Colors/LegendStyle.h"
#include "Plugin/Proxies/Colors/MapConsumers.h"
#include "Plugin/Proxies/Colors/MapFit.h"
#include "Plugin/Proxies/Colors/MapStops.h"

#include <vtkCommand.h>
#include <vtkSMCoreUtilities.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMTrace.h>
#include <vtkWeakPointer.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace hillshade {
namespace {

class ConsumerWatcher : public vtkCommand {
public:
  explicit ConsumerWatcher(vtkSMProxy* watched) : consumer(watched) {
    consumer->AddObserver(UpdateEvent, this);
    FollowMaps();
    NoteSharedMap();
  }

  void Execute(vtkObject*, unsigned long, void*) override {
    if (!std::exchange(busy, true)) {
      SpareSharedMap();
      FollowMaps();
      busy = false;
    }
  }

private:
  void FollowMaps() {
    const auto now = TerrainMapsOf(consumer);
    if (std::equal(now.begin(), now.end(), maps.begin(), maps.end())) {
      return;
    }
    for (vtkSMProxy* map : std::exchange(maps, {now.begin(), now.end()})) {
      if (map && std::count(now.begin(), now.end(), map) == 0) {
        ReleaseColorMap(map, consumer);
      }
    }
    for (vtkSMProxy* map : now) {
      NoteHinge(map);
      ReclaimLegends(map, consumer);
    }
  }

  /// ParaView is about to stretch the map of a new display's array over its data.
  void NoteSharedMap() {
    if (!IsColoredByArray(consumer) || Shown()) {
      return;
    }
    const std::string name =
        vtkSMCoreUtilities::SanitizeName(GetArray(consumer, "ColorArrayName").name) +
        ".PVLookupTable";
    vtkSMProxy* map = consumer->GetSessionProxyManager()->GetProxy("lookup_tables", name.c_str());
    if (map && WouldRecolorOthers(map, consumer)) {
      shared = map;
      before = MapRange(map);
    }
  }

  /// Restores the range that NoteSharedMap saw once the data proves to be terrain, unless the range
  /// has changed again.
  void SpareSharedMap() {
    if (!shared) {
      return;
    }
    SM_SCOPED_TRACE(BlockTraceItems);
    const Interval range = MapRange(shared);
    if (!stretched && Shown() == shared) {
      stretched = range;
      if (ComesFromTerrainReader(consumer)) {
        MoveToOwnMap(consumer, GetArray(consumer, "ColorArrayName").name);
        consumer->UpdateVTKObjects();
        vtkSMPVRepresentationProxy::SafeDownCast(consumer)->RescaleTransferFunctionToDataRange(
            true, false);
      }
    }
    if (stretched && Shown() != shared) {
      if (range.low == stretched->low && range.high == stretched->high &&
          (ComesFromTerrainReader(consumer) || consumer->HasAnnotation(ColoredArray))) {
        RescaleMap(shared, before);
      }
      shared = nullptr;
    }
  }

  vtkSMProxy* Shown() const {
    return vtkSMPropertyHelper(consumer, "LookupTable", true).GetAsProxy();
  }

  vtkSMProxy* consumer;
  std::vector<vtkWeakPointer<vtkSMProxy>> maps;
  vtkWeakPointer<vtkSMProxy> shared;
  Interval before;
  std::optional<Interval> stretched;
  bool busy = false;
};

} // namespace

void WatchConsumer(vtkSMProxy* consumer) {
  if (consumer->GetProperty("ColorMap") || consumer->GetProperty("HillshadeColors")) {
    vtk::TakeSmartPointer(new ConsumerWatcher(consumer)); // its observer list keeps it
  }
}

} // namespace hillshade
