#include "Plugin/Proxies/Clouds/LitLidar.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/MapConsumers.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkDataObject.h>
#include <vtkPVDataInformation.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMParaViewPipelineControllerWithRendering.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxySelectionModel.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTrace.h>
#include <vtkSMViewProxy.h>

namespace hillshade {
namespace {

constexpr std::string_view CloudFilter = "PointCloudLighting";

bool ComesFromLidar(vtkSMProxy* display) {
  const char* reader = ReaderOf(display)->GetVTKClassName();
  return reader && reader == std::string_view("vtkLidarReader");
}

/// The reader gives each point a cell, which a surface or a grid made from them does not have.
bool ShowsPoints(vtkSMProxy* display) {
  vtkPVDataInformation* data = DataOf(display);
  const auto points = data->GetNumberOfElements(vtkDataObject::POINT);
  const auto cells = data->GetNumberOfElements(vtkDataObject::CELL);
  return points > 0 && data->DataSetTypeIsA("vtkPointSet") && (cells == points || cells <= 1);
}

vtkSMProxy* LightingOf(vtkSMProxy* display) {
  vtkSMSessionProxyManager* manager = display->GetSessionProxyManager();
  for (vtkSMProxy* filter : ProxiesIn(manager, "sources")) {
    if (filter->GetXMLName() == CloudFilter && InputOf(filter) == InputOf(display)) {
      return filter;
    }
  }
  const auto filter = vtk::TakeSmartPointer(manager->NewProxy("filters", CloudFilter.data()));
  const vtkNew<vtkSMParaViewPipelineControllerWithRendering> controller;
  controller->PreInitializeProxy(filter);
  vtkSMPropertyHelper(filter, "Input")
      .Set(InputOf(display), vtkSMPropertyHelper(display, "Input").GetOutputPort());
  if (const ArrayChoice colors = GetArray(display, "ColorArrayName"); !colors.name.empty()) {
    SetArray(filter, "ColorArray", colors);
  }
  vtkSMPropertyHelper(filter, "CastShadows").Set(1);
  controller->PostInitializeProxy(filter);
  controller->RegisterPipelineProxy(filter);
  return filter;
}

} // namespace

vtkSMProxy* LightLidar(vtkSMProxy* display, vtkSMProxy* view) {
  auto* shown = vtkSMViewProxy::SafeDownCast(view);
  if (!display || !shown || !InputOf(display) || FilterAbove(display) || !ComesFromLidar(display)) {
    return display;
  }
  UpdateToPresent(InputOf(display));
  if (!ShowsPoints(display)) {
    return display;
  }
  vtkSMProxy* filter = LightingOf(display);
  const vtkNew<vtkSMParaViewPipelineControllerWithRendering> controller;
  controller->Hide(vtkSMSourceProxy::SafeDownCast(InputOf(display)),
                   static_cast<int>(vtkSMPropertyHelper(display, "Input").GetOutputPort()), shown);
  if (auto* active = display->GetSessionProxyManager()->GetSelectionModel("ActiveSources")) {
    active->SetCurrentProxy(filter, vtkSMProxySelectionModel::CLEAR_AND_SELECT);
  }
  return controller->Show(vtkSMSourceProxy::SafeDownCast(filter), 0, shown);
}

bool RecolorLitLidar(vtkSMProxy* display) {
  vtkSMProxy* filter = InputOf(display);
  if (filter->GetXMLName() != CloudFilter || !ComesFromLidar(display)) {
    return false;
  }
  const ArrayChoice colors = LocateArray(filter, GetArray(display, "ColorArrayName").name);
  if (colors.name.empty()) {
    return false;
  }
  SetArray(filter, "ColorArray", colors);
  filter->UpdateVTKObjects();
  return true;
}

} // namespace hillshade
