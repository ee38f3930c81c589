#include "Plugin/Proxies/Colors/MapWatcher.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Base/TracedTime.h"
#include "Plugin/Proxies/Colors/ColorImport.h"
#include "Plugin/Proxies/Colors/ConsumerWatcher.h"
#include "Plugin/Proxies/Colors/Hinges.h"
#include "Plugin/Proxies/Colors/MapConsumers.h"
#include "Plugin/Proxies/Colors/MapFit.h"

#include <vtkCommand.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyIterator.h>
#include <vtkSMProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>
#include <vtksys/SystemTools.hxx>

#include <utility>

namespace hillshade {
namespace {

constexpr const char* MapGroup = "lookup_tables";
constexpr const char* FileProperty = "ColorTableFile";

std::string TextOf(const vtkSMPropertyHelper& property) {
  const char* text = property.GetAsString();
  return text ? text : "";
}

/// Looks at one map after each change has been sent to its servers.
class MapWatcher : public vtkCommand {
public:
  explicit MapWatcher(vtkSMProxy* watched) : map(watched), file(map->GetProperty(FileProperty)) {
    map->AddObserver(UpdateEvent, this);
    // A map that was made before the plugin was loaded lacks the property.
    if (file) {
      file->AddObserver(UncheckedPropertyModifiedEvent, this);
      seen = TextOf(vtkSMPropertyHelper(file));
    }
    NoteHinge(map);
  }

  void Execute(vtkObject*, unsigned long event, void*) override {
    if (event == UncheckedPropertyModifiedEvent) {
      // Only the editor proposes a value before it sets it.
      fromEditor = fromEditor ||
                   TextOf(vtkSMUncheckedPropertyHelper(file)) != TextOf(vtkSMPropertyHelper(file));
    } else if (!std::exchange(busy, true)) {
      if (file) {
        ImportIfAsked();
      }
      KeepHinge(map);
      busy = false;
    }
  }

private:
  void ImportIfAsked() {
    const std::string path = TextOf(vtkSMPropertyHelper(file));
    const std::string before = std::exchange(seen, path);
    // The editor's field sets the property as it is typed in, and half a name may be another
    // file's.
    const bool unfinished =
        std::exchange(fromEditor, false) &&
        (!vtksys::SystemTools::FileExists(path, true) ||
         (!before.empty() && vtksys::SystemTools::GetFilenameLastExtension(path).empty()));
    if (path.empty() || path == before || unfinished) {
      return;
    }
    // Emptied, or a state file would need the table, and reading it again would undo later edits.
    seen.clear();
    vtkSMPropertyHelper(file).Set("");
    ImportColorTable(map, path);
    map->UpdateVTKObjects();
  }

  vtkSMProxy* map;
  vtkSMProperty* file;
  std::string seen;
  bool fromEditor = false;
  bool busy = false;
};

void WatchMap(vtkSMProxy* map) {
  if (map && map->GetProperty("RGBPoints")) {
    vtk::TakeSmartPointer(new MapWatcher(map)); // the map keeps it
    const auto property = vtk::TakeSmartPointer(map->NewPropertyIterator());
    for (property->Begin(); !property->IsAtEnd(); property->Next()) {
      if (property->GetProperty()->GetIsInternal()) {
        KeepOutOfTraces(property->GetProperty());
      }
    }
  }
}

} // namespace

void WatchColorMaps() {
  OnEachProxy(MapGroup, WatchMap);
  for (const char* group : {"sources", "representations"}) {
    OnRegistration(vtkCommand::RegisterEvent, group, WatchConsumer);
    OnRegistration(vtkCommand::UnRegisterEvent, group, [](vtkSMProxy* consumer) {
      for (vtkSMProxy* map : TerrainMapsOf(consumer)) {
        ReleaseColorMap(map, consumer);
      }
    });
  }
}

} // namespace hillshade
