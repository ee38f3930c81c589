#include "Plugin/Proxies/ProxyTools.h"

#include "vtkSMHillshadeProxy.h"

#include "Plugin/Proxies/Overlays.h"

#include <vtkPVDataInformation.h>
#include <vtkSMParaViewPipelineController.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTransferFunctionProxy.h>

#include <algorithm>

namespace hillshade {

vtkSMProxy* InputOf(vtkSMProxy* proxy) {
  return proxy->GetProperty("Input") ? vtkSMPropertyHelper(proxy, "Input", true).GetAsProxy()
                                     : nullptr;
}

vtkSMHillshadeProxy* FilterAbove(vtkSMProxy* proxy) {
  while (proxy && !vtkSMHillshadeProxy::SafeDownCast(proxy)) {
    proxy = InputOf(proxy);
  }
  return vtkSMHillshadeProxy::SafeDownCast(proxy);
}

bool IsRegistered(vtkSMProxy* proxy, const char* group) {
  vtkSMSessionProxyManager* manager = proxy->GetSessionProxyManager();
  return manager && manager->GetProxyName(group, proxy);
}

bool ChangesColoredValues(std::string_view property) {
  constexpr std::array<std::string_view, 14> properties = {
      "Input",        "Elevation",   "ColorArray", "NoDataValue",   "PositiveDown",
      "HeightFrom",   "Coordinates", "HeightUnit", "Axis",          "Fit",
      "ColorBySlope", "Drape",       "DrapeArray", "EqualizeColors"};
  return std::find(properties.begin(), properties.end(), property) != properties.end();
}

void UpdateToPresent(vtkSMProxy* source) {
  vtkSMProxy* clock =
      vtkNew<vtkSMParaViewPipelineController>()->FindTimeKeeper(source->GetSession());
  vtkSMSourceProxy::SafeDownCast(source)->UpdatePipeline(
      clock ? vtkSMPropertyHelper(clock, "Time").GetAsDouble() : 0);
}

Assessment AssessInput(vtkSMProxy* proxy) {
  if (vtkSMProxy* drape = DrapeOf(proxy)) {
    UpdateToPresent(drape);
  }
  proxy->InvokeCommand("Assess");
  proxy->UpdatePropertyInformation();
  const char* text = vtkSMPropertyHelper(proxy, "Assessment").GetAsString();
  return Assessment::FromText(text ? text : "");
}

ArrayChoice GetArray(vtkSMProxy* proxy, const char* property) {
  const vtkSMPropertyHelper helper(proxy, property);
  return ArrayChoice::FromProperty(helper.GetInputArrayAssociation(),
                                   helper.GetInputArrayNameToProcess());
}

void SetArray(vtkSMProxy* proxy, const char* property, const ArrayChoice& array) {
  vtkSMPropertyHelper(proxy, property)
      .SetInputArrayToProcess(array.onCells ? vtkDataObject::CELL : vtkDataObject::POINT,
                              array.name.c_str());
}

ArrayChoice LocateArray(vtkSMProxy* display, const std::string& name) {
  const vtkSMPropertyHelper input(display, "Input");
  vtkPVDataInformation* data =
      vtkSMSourceProxy::SafeDownCast(input.GetAsProxy())->GetDataInformation(input.GetOutputPort());
  if (data->GetNumberOfPoints() == 0 ||
      data->GetArrayInformation(name.c_str(), vtkDataObject::POINT)) {
    return {name, false};
  }
  return data->GetArrayInformation(name.c_str(), vtkDataObject::CELL) ? ArrayChoice{name, true}
                                                                      : ArrayChoice();
}

bool WasChosenFromData(vtkSMProperty* property) {
  vtkSMProxy* owner = property->GetParent();
  return owner && owner->GetTrueParentProxy()->HasAnnotation(property->GetXMLName());
}

void FollowFittedRange(vtkSMProxy* proxy, vtkSMProxy* map) {
  if (!map || !proxy->GetProperty("FittedRange")) {
    return;
  }
  const auto fitted = vtkSMPropertyHelper(proxy, "FittedRange").GetDoubleArray();
  double shown[2];
  vtkSMTransferFunctionProxy::GetRange(map, shown);
  const double change = std::abs(shown[0] - fitted[0]) + std::abs(shown[1] - fitted[1]);
  if (fitted[0] < fitted[1] && change > 1e-9 * (fitted[1] - fitted[0])) {
    vtkSMTransferFunctionProxy::RescaleTransferFunction(map, fitted[0], fitted[1]);
  }
}

} // namespace hillshade
