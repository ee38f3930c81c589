#include "Plugin/Proxies/Display/Controls.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "vtkSMHillshadeProxy.h"

#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxySelectionModel.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMViewProxy.h>

namespace hillshade {

bool IsHillshadeDisplay(vtkSMProxy* display) {
  const char* type = vtkSMPropertyHelper(display, "Representation", true).GetAsString();
  return type && std::string_view(type) == "Hillshade";
}

bool IsVisible(vtkSMProxy* display) {
  return vtkSMPropertyHelper(display, "Visibility", true).GetAsInt() != 0;
}

bool IsLive(vtkSMProxy* display) {
  return vtkSMPropertyHelper(display, "HillshadeColors").GetAsInt() != 0;
}

vtkSMProxy* RepresentationOf(vtkSMProxy* display) {
  return display->GetProperty("HillshadeColors")->GetParent();
}

vtkSMProxy* HillshadeDisplayOf(vtkSMProxy* source) {
  if (!source) {
    return nullptr;
  }
  auto* active = source->GetSessionProxyManager()->GetSelectionModel("ActiveView");
  vtkSMProxy* found = nullptr;
  for (vtkSMProxy* display : ConsumersIn("representations", source)) {
    if (IsHillshadeDisplay(display) && InputOf(display) == source &&
        display->HasAnnotation(WasSetUp) &&
        (!found || (active && ViewOf(display) == active->GetCurrentProxy()))) {
      found = display;
    }
  }
  return found;
}

bool IsRelief(vtkSMProxy* display) {
  return vtkSMPropertyHelper(display, "HillshadeGeometry").GetAsInt() != 0;
}

const char* TranslationName(vtkSMProxy* display) {
  return display->GetProperty("Translation") ? "Translation" : "Position";
}

std::vector<vtkSMProxy*> DisplaysIn(vtkSMProxy* view) {
  const vtkSMPropertyHelper list(view, "Representations");
  std::vector<vtkSMProxy*> displays;
  for (unsigned index = 0; index < list.GetNumberOfElements(); ++index) {
    if (vtkSMProxy* display = list.GetAsProxy(index)) {
      displays.push_back(display);
    }
  }
  return displays;
}

vtkSMProxy* ViewOf(vtkSMProxy* display) {
  for (unsigned index = 0; index < display->GetNumberOfConsumers(); ++index) {
    if (auto* view = vtkSMViewProxy::SafeDownCast(display->GetConsumerProxy(index))) {
      return view;
    }
  }
  return nullptr;
}

MapAxes AxesOf(vtkSMProxy* display, vtkSMProxy* view) {
  vtkSMProxy* representation = RepresentationOf(display);
  const auto known = [&] {
    const char* text = vtkSMPropertyHelper(representation, "MapAxes").GetAsString();
    return MapAxes::FromText(text ? text : "");
  };
  if (view) {
    vtkSMViewProxy::SafeDownCast(view)->Update();
  }
  // A view does not update what it hides.
  if (view && !IsVisible(display) && !known().IsKnown()) {
    SummarizeInput(representation);
  }
  return known();
}

vtkSMProxy* ShaderOf(vtkSMProxy* display) {
  return IsLive(display) ? display : FilterAbove(display);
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
