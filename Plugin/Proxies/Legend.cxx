#include "Plugin/Proxies/Legend.h"

#include "Bridge/ColorTables.h"
#include "Plugin/Proxies/Controls.h"
#include "Plugin/Proxies/ProxyTools.h"
#include "vtkPVHillshadeReadout.h"

#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMTrace.h>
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

/// An annotation of a legend: its title before the unit was added.
constexpr const char* GenericTitle = "Hillshade.GenericTitle";

/// Enough decimals for three digits of the range, and no exponent unless the numbers need one.
std::string PlainPrecision(vtkSMProxy* map) {
  double range[2] = {0, 1};
  vtkSMTransferFunctionProxy::GetRange(map, range);
  const double span = range[1] - range[0];
  if (!(span > 1e-4 && span < 1e9)) {
    return ".4g";
  }
  const int decimals = std::max(0, 2 - static_cast<int>(std::floor(std::log10(span))));
  return "." + std::to_string(decimals) + "f";
}

/// ParaView 6.1 went from printf's notation to std::format's, and warns of the old one.
void SetRangePrecision(vtkSMProxy* legend, const std::string& precision) {
  legend->GetProperty("RangeLabelFormat")->ResetToXMLDefaults();
  vtkSMPropertyHelper format(legend, "RangeLabelFormat");
  const bool braced = format.GetAsString()[0] == '{';
  format.Set((braced ? "{:" + precision + "}" : "%" + precision).c_str());
}

/// Takes back what suits only the dataset that a legend was set up for.
void MakeGeneric(vtkSMProxy* legend) {
  if (const char* title = legend->GetAnnotation(GenericTitle)) {
    vtkSMPropertyHelper(legend, "Title").Set(title);
    legend->GetProperty("RangeLabelFormat")->ResetToXMLDefaults();
    legend->RemoveAnnotation(GenericTitle);
    legend->UpdateVTKObjects();
  }
}

bool ColorsADisplay(vtkSMProxy* map) {
  for (unsigned index = 0; map && index < map->GetNumberOfConsumers(); ++index) {
    vtkSMProxy* consumer = map->GetConsumerProxy(index);
    if (consumer && IsRegistered(consumer->GetTrueParentProxy(), "representations")) {
      return true;
    }
  }
  return false;
}

} // namespace

void ShowLegend(vtkSMProxy* display, vtkSMProxy* view) {
  const ArrayChoice colors = GetArray(display, "ColorArrayName");
  vtkSMProxy* map = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
  vtkSMPVRepresentationProxy::SafeDownCast(display)->SetScalarBarVisibility(view, true);
  vtkSMProxy* legend = vtkSMTransferFunctionProxy::FindScalarBarRepresentation(map, view);
  const std::string unit = vtkPVHillshadeReadout::ColorUnit(display);
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", legend);
  MakeGeneric(legend);
  const std::string title = vtkSMPropertyHelper(legend, "Title").GetAsString();
  legend->SetAnnotation(GenericTitle, title.c_str());
  if (!unit.empty()) {
    vtkSMPropertyHelper(legend, "Title").Set((colors.name + " (" + unit + ")").c_str());
  }
  SetRangePrecision(legend, PlainPrecision(map));
  vtkSMPropertyHelper(legend, "ScalarBarLength").Set(0.45);
  legend->UpdateVTKObjects();
}

void ReleaseLegend(vtkSMProxy* legend) {
  if (!ColorsADisplay(vtkSMPropertyHelper(legend, "LookupTable").GetAsProxy())) {
    MakeGeneric(legend);
  }
}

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
