#include "vtkSMPlaceOnTerrainInitializationHelper.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkObjectFactory.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMProxySelectionModel.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMUncheckedPropertyHelper.h>

using namespace hillshade;

vtkStandardNewMacro(vtkSMPlaceOnTerrainInitializationHelper);

void vtkSMPlaceOnTerrainInitializationHelper::PostInitializeProxy(vtkSMProxy* proxy,
                                                                  vtkPVXMLElement*, vtkMTimeType) {
  vtkSMSessionProxyManager* manager = proxy->GetSessionProxyManager();
  vtkSMProxySelectionModel* active = manager->GetSelectionModel("ActiveView");
  // Opening a table makes its spreadsheet the active view.
  std::vector<vtkSMProxy*> views = ProxiesIn(manager, "views");
  if (active && active->GetCurrentProxy()) {
    views.insert(views.begin(), active->GetCurrentProxy());
  }
  vtkSMPropertyHelper terrain(proxy, "Terrain");
  for (vtkSMProxy* view : views) {
    for (vtkSMProxy* display : DisplaysIn(view)) {
      if (!terrain.GetAsProxy() && IsHillshadeDisplay(display) && IsVisible(display) &&
          InputOf(display) != InputOf(proxy)) {
        terrain.Set(InputOf(display), vtkSMPropertyHelper(display, "Input").GetOutputPort());
      }
    }
  }
  if (!terrain.GetAsProxy()) {
    // The panel logs errors for a list of arrays that has never had an input.
    vtkSMUncheckedPropertyHelper(proxy, "Terrain").Set(InputOf(proxy));
    proxy->GetProperty("Terrain")->ClearUncheckedElements();
  }
  proxy->UpdateVTKObjects();
}
