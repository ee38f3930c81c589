#include "Plugin/Proxies/Controls.h"

#include "Plugin/Proxies/ProxyTools.h"
#include "vtkSMHillshadeProxy.h"

#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMPropertyHelper.h>

namespace hillshade {

bool IsHillshadeDisplay(vtkSMProxy* display) {
  const char* type = vtkSMPropertyHelper(display, "Representation", true).GetAsString();
  return type && std::string_view(type) == "Hillshade";
}

vtkSMProxy* ShaderOf(vtkSMProxy* display) {
  const bool live = vtkSMPropertyHelper(display, "HillshadeColors").GetAsInt() != 0;
  return live ? display : FilterAbove(display);
}

vtkSMProxy* LayerChooserOf(vtkSMProxy* proxy) {
  for (; proxy; proxy = InputOf(proxy)) {
    vtkSMProperty* range = ShadingProperty(proxy, "LayerRange");
    if (range && vtkSMPropertyHelper(range).GetAsInt(1) > 0) {
      break;
    }
  }
  return proxy;
}

std::string ShadingName(vtkSMProxy* proxy, const std::string& name) {
  return proxy->GetProperty("HillshadeColors") ? "Hillshade" + name : name;
}

vtkSMProperty* ShadingProperty(vtkSMProxy* proxy, const std::string& name) {
  return proxy->GetProperty(ShadingName(proxy, name).c_str());
}

vtkPVDataInformation* DataOf(vtkSMProxy* display) {
  const vtkSMPropertyHelper input(display, "Input");
  return vtkSMSourceProxy::SafeDownCast(input.GetAsProxy())
      ->GetDataInformation(input.GetOutputPort());
}

bool MapsAnArray(vtkSMProxy* display) {
  const ArrayChoice colors = GetArray(display, "ColorArrayName");
  vtkPVArrayInformation* array = DataOf(display)->GetArrayInformation(
      colors.name.c_str(), colors.onCells ? vtkDataObject::CELL : vtkDataObject::POINT);
  const bool direct =
      array && array->GetDataType() == VTK_UNSIGNED_CHAR && array->GetNumberOfComponents() > 2;
  return !colors.name.empty() && !direct &&
         vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
}

} // namespace hillshade
