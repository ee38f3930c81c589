#include "Plugin/Proxies/Legend.h"

#include "Bridge/ColorTables.h"
#include "Plugin/Proxies/ProxyTools.h"

#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>
#include <vtkSMViewProxy.h>

namespace hillshade {
namespace {

/// An annotation of a display whose legend went because an image has none.
constexpr const char* AwaitsLegend = "Hillshade.AwaitsLegend";

/// Null unless the display is coloured by an array.
vtkSMProxy* MapOf(vtkSMProxy* display) {
  return GetArray(display, "ColorArrayName").name.empty()
             ? nullptr
             : vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
}

vtkSMProxy* BarOf(vtkSMProxy* map, vtkSMProxy* view) {
  return map ? vtkSMTransferFunctionProxy::FindScalarBarRepresentation(map, view) : nullptr;
}

vtkSMProxy* ViewOf(vtkSMProxy* display) {
  for (unsigned index = 0; index < display->GetNumberOfConsumers(); ++index) {
    if (auto* view = vtkSMViewProxy::SafeDownCast(display->GetConsumerProxy(index))) {
      return view;
    }
  }
  return nullptr;
}

} // namespace

ColorScale ScaleOf(vtkSMProxy* proxy, const std::string& prefix) {
  ColorScale scale;
  if (proxy->GetProperty("ColorQuantiles")) {
    scale.interval = vtkSMPropertyHelper(proxy, (prefix + "ContourInterval").c_str()).GetAsDouble();
    if (vtkSMPropertyHelper(proxy, (prefix + "EqualizeColors").c_str()).GetAsInt() != 0) {
      scale.quantiles = vtkSMPropertyHelper(proxy, "ColorQuantiles").GetDoubleArray();
    }
  }
  return scale;
}

void Legend::Show(vtkSMProxy* display, vtkSMProxy* view, const ColorScale& scale) {
  Restore();
  vtkSMProxy* map = scale.IsPlain() ? nullptr : MapOf(display);
  if (vtkSMProxy* widget = BarOf(map, view)) {
    // The property is that of the actor's own proxy.
    bar = vtkScalarBarActor::SafeDownCast(
        widget->GetProperty("LookupTable")->GetParent()->GetClientSideObject());
    original = vtkScalarsToColors::SafeDownCast(map->GetClientSideObject());
    shown = RescaledCopy(original, scale);
    bar->SetLookupTable(shown);
  }
}

void Legend::Restore() {
  if (bar && original && bar->GetLookupTable() == shown) {
    bar->SetLookupTable(original);
  }
  bar = nullptr;
  shown = nullptr;
}

void DropComponentTitle(vtkSMProxy* display, vtkSMProxy* view) {
  vtkSMProxy* bar = BarOf(MapOf(display), view);
  if (bar && vtkSMPropertyHelper(bar, "ComponentTitle").GetAsString() == std::string("Magnitude")) {
    vtkSMPropertyHelper(bar, "ComponentTitle").Set("");
    bar->UpdateVTKObjects();
  }
}

LegendHandover::LegendHandover(vtkSMProxy* changing) : display(changing), before(MapOf(display)) {}

LegendHandover::~LegendHandover() {
  vtkSMProxy* view = ViewOf(display);
  vtkSMProxy* after = MapOf(display);
  if (!view || after == before || vtkSMPropertyHelper(display, "Visibility").GetAsInt() == 0) {
    return;
  }
  vtkSMProxy* oldBar = BarOf(before, view);
  if (oldBar && vtkSMPropertyHelper(oldBar, "Visibility").GetAsInt() != 0) {
    vtkNew<vtkSMTransferFunctionManager>()->HideScalarBarIfNotNeeded(before, view);
    display->SetAnnotation(AwaitsLegend, "1");
  }
  if (after && display->HasAnnotation(AwaitsLegend)) {
    display->RemoveAnnotation(AwaitsLegend);
    vtkSMPVRepresentationProxy::SafeDownCast(display)->SetScalarBarVisibility(view, true);
  }
}

} // namespace hillshade
