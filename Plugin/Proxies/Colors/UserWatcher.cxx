#include "Plugin/Proxies/Colors/UserWatcher.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/ColorMaps.h"
#include "Plugin/Proxies/Colors/Hinges.h"
#include "Plugin/Proxies/Colors/Legend.h"
#include "Plugin/Proxies/Colors/MapUsers.h"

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

class UserWatcher : public vtkCommand {
public:
  explicit UserWatcher(vtkSMProxy* watched) : user(watched) {
    user->AddObserver(UpdateEvent, this);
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
    const auto now = TerrainMapsOf(user);
    if (std::equal(now.begin(), now.end(), maps.begin(), maps.end())) {
      return;
    }
    for (vtkSMProxy* map : std::exchange(maps, {now.begin(), now.end()})) {
      if (map && std::count(now.begin(), now.end(), map) == 0) {
        ReleaseColorMap(map, user);
      }
    }
    for (vtkSMProxy* map : now) {
      NoteHinge(map);
      ReclaimLegends(map, user);
    }
  }

  /// ParaView is about to stretch the map of a new display's array over its data.
  void NoteSharedMap() {
    if (!IsColoredByArray(user) || Shown()) {
      return;
    }
    const std::string name =
        vtkSMCoreUtilities::SanitizeName(GetArray(user, "ColorArrayName").name) + ".PVLookupTable";
    vtkSMProxy* map = user->GetSessionProxyManager()->GetProxy("lookup_tables", name.c_str());
    if (map && WouldRecolorOthers(map, user)) {
      shared = map;
      before = MapRange(map);
    }
  }

  /// Takes that back once the data proves to be terrain, unless the range has changed again.
  void SpareSharedMap() {
    if (!shared) {
      return;
    }
    SM_SCOPED_TRACE(BlockTraceItems);
    const Interval range = MapRange(shared);
    if (!stretched && Shown() == shared) {
      stretched = range;
      if (ComesFromTerrainReader(user)) {
        MoveToOwnMap(user, GetArray(user, "ColorArrayName").name);
        user->UpdateVTKObjects();
        vtkSMPVRepresentationProxy::SafeDownCast(user)->RescaleTransferFunctionToDataRange(true,
                                                                                           false);
      }
    }
    if (stretched && Shown() != shared) {
      if (range.low == stretched->low && range.high == stretched->high &&
          (ComesFromTerrainReader(user) || user->HasAnnotation(ColoredArray))) {
        RescaleMap(shared, before);
      }
      shared = nullptr;
    }
  }

  vtkSMProxy* Shown() const { return vtkSMPropertyHelper(user, "LookupTable", true).GetAsProxy(); }

  vtkSMProxy* user;
  std::vector<vtkWeakPointer<vtkSMProxy>> maps;
  vtkWeakPointer<vtkSMProxy> shared;
  Interval before;
  std::optional<Interval> stretched;
  bool busy = false;
};

} // namespace

void WatchUser(vtkSMProxy* user) {
  if (user->GetProperty("ColorMap") || user->GetProperty("HillshadeColors")) {
    vtk::TakeSmartPointer(new UserWatcher(user)); // the user keeps it
  }
}

} // namespace hillshade
