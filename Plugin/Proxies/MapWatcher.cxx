#include "Plugin/Proxies/MapWatcher.h"

#include "Plugin/Proxies/ColorImport.h"
#include "Plugin/Proxies/Hinges.h"

#include <vtkCommand.h>
#include <vtkProcessModule.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMProxyIterator.h>
#include <vtkSMProxyManager.h>
#include <vtkSMSession.h>
#include <vtkSessionIterator.h>

#include <filesystem>
#include <utility>

namespace hillshade {
namespace {

constexpr const char* MapGroup = "lookup_tables";
constexpr const char* FileProperty = "ColorTableFile";

/// Looks at one map after each change has been sent to its servers.
class MapWatcher : public vtkCommand {
public:
  void Execute(vtkObject* caller, unsigned long, void*) override {
    if (std::exchange(busy, true)) {
      return;
    }
    auto* map = static_cast<vtkSMProxy*>(caller);
    ImportIfAsked(map);
    KeepHinge(map);
    busy = false;
  }

private:
  void ImportIfAsked(vtkSMProxy* map) {
    // A map that was made before the plugin was loaded lacks the property.
    const char* text = vtkSMPropertyHelper(map, FileProperty, true).GetAsString();
    const std::string path = text ? text : "";
    const std::string before = std::exchange(typed, path);
    if (path.empty() || path == before || IsBeingTyped(before, path)) {
      return;
    }
    // Emptied, or a state file would need the table, and would undo later edits by reading it
    // again.
    typed.clear();
    vtkSMPropertyHelper(map, FileProperty).Set("");
    ImportColorTable(map, path);
    map->UpdateVTKObjects();
  }

  /// The editor's field sets the property at every key. A script sets a whole name at once.
  static bool IsBeingTyped(const std::string& before, const std::string& path) {
    std::error_code ignored;
    return path.size() <= before.size() + 1 &&
           !std::filesystem::is_regular_file(std::filesystem::u8path(path), ignored);
  }

  bool busy = false;
  std::string typed;
};

void Watch(vtkSMProxy* map) {
  if (map && map->GetProperty("RGBPoints")) {
    const auto watcher = vtk::TakeSmartPointer(new MapWatcher);
    map->AddObserver(vtkCommand::UpdateEvent, watcher);
    NoteHinge(map);
  }
}

class RegistrationWatcher : public vtkCommand {
public:
  void Execute(vtkObject*, unsigned long, void* data) override {
    using Registration = vtkSMProxyManager::RegisteredProxyInformation;
    const auto* registration = static_cast<Registration*>(data);
    if (registration->Type == Registration::PROXY &&
        std::string_view(registration->GroupName) == MapGroup) {
      Watch(registration->Proxy);
    }
  }
};

} // namespace

void WatchColorMaps() {
  vtkSMProxyManager::GetProxyManager()->AddObserver(vtkCommand::RegisterEvent,
                                                    vtk::TakeSmartPointer(new RegistrationWatcher));

  const auto sessions =
      vtk::TakeSmartPointer(vtkProcessModule::GetProcessModule()->NewSessionIterator());
  for (sessions->InitTraversal(); !sessions->IsDoneWithTraversal(); sessions->GoToNextItem()) {
    auto* session = vtkSMSession::SafeDownCast(sessions->GetCurrentSession());
    if (!session || !session->GetSessionProxyManager()) {
      continue;
    }
    const vtkNew<vtkSMProxyIterator> maps;
    maps->SetSession(session);
    maps->SetModeToOneGroup();
    for (maps->Begin(MapGroup); !maps->IsAtEnd(); maps->Next()) {
      Watch(maps->GetProxy());
    }
  }
}

} // namespace hillshade
