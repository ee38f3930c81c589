#include "Plugin/Proxies/Colors/BuiltinPresets.h"

#include <vtkCommand.h>
#include <vtkProcessModule.h>
#include <vtkSMTransferFunctionPresets.h>
#include <vtkSmartPointer.h>
#include <vtk_jsoncpp.h>

#include <vector>

namespace hillshade {
namespace {

// ParaView's only public way to add a preset stores it in the user's settings file. So this reaches
// the private list of built-in presets, which is the first member of the class's internals from
// ParaView 5.11 to 6.1. An explicit instantiation may name a private member.
void* InternalsOf(vtkSMTransferFunctionPresets* presets);

template <auto Member>
struct Access {
  friend void* InternalsOf(vtkSMTransferFunctionPresets* presets) { return presets->*Member; }
};
template struct Access<&vtkSMTransferFunctionPresets::Internals>;

class PendingPreset : public vtkCommand {
public:
  explicit PendingPreset(Json::Value value) : preset(std::move(value)) {}

  void Execute(vtkObject* process, unsigned long, void*) override {
    auto* presets = vtkSMTransferFunctionPresets::GetInstance();
    presets->GetNumberOfPresets(); // ParaView loads its own only into an empty list
    static_cast<std::vector<Json::Value>*>(InternalsOf(presets))->push_back(preset);
    presets->ReloadPresets();
    process->RemoveObserver(this);
  }

private:
  Json::Value preset;
};

} // namespace

void AddBuiltinPreset(const Json::Value& preset) {
  // ParaView reads the user's presets once, at the first look at the list. At start-up it loads
  // plugins before the settings, and opens a session after them.
  vtkProcessModule* process = vtkProcessModule::GetProcessModule();
  const auto pending = vtk::TakeSmartPointer(new PendingPreset(preset));
  process->AddObserver(vtkCommand::ConnectionCreatedEvent, pending);
  if (process->GetSession()) {
    pending->Execute(process, vtkCommand::ConnectionCreatedEvent, nullptr);
  }
}

} // namespace hillshade
