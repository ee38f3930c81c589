#include "Plugin/Proxies/Colors/DrapeRelease.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"

#include <vtkCommand.h>
#include <vtkSMParaViewPipelineController.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyProperty.h>

namespace hillshade {

void DrapeRelease::Follow(vtkSMProxy* edited) {
  display = edited;
  timeKeeper.Set(DrapeOf(display) ? vtkNew<vtkSMParaViewPipelineController>()->FindTimeKeeper(
                                        display->GetSession())
                                  : nullptr,
                 vtkCommand::UpdateEvent, this, &DrapeRelease::OnListEdited);
}

void DrapeRelease::OnListEdited() {
  auto* list = vtkSMProxyProperty::SafeDownCast(timeKeeper.Watched()->GetProperty("TimeSources"));
  vtkSMProxy* drape = display ? DrapeOf(display) : nullptr;
  if (drape && IsRegistered(display, "representations") && !list->IsProxyAdded(drape)) {
    vtkSMPropertyHelper property(display, "HillshadeDrape");
    released = drape;
    releasedPort = property.GetOutputPort();
    property.RemoveAllValues();
    display->UpdateVTKObjects();
  }
}

void DrapeRelease::Settle() {
  if (released && display && !DrapeOf(display) && IsRegistered(released, "sources")) {
    vtkSMPropertyHelper(display, "HillshadeDrape").Set(released, releasedPort);
    display->UpdateVTKObjects();
  }
  released = nullptr;
}

} // namespace hillshade
