#include "Plugin/Proxies/Colors/Legend.h"

#include "Core/Shade/FaintStyles.h"
#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/LegendStyle.h"
#include "Plugin/Proxies/Display/Controls.h"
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

/// The same, because its style has colours of its own.
constexpr const char* StyleHidesLegend = "Hillshade.StyleHidesLegend";

bool HasStyleColors(vtkSMProxy* display) {
  vtkSMProxy* shader = ShaderOf(display);
  vtkSMProperty* style = shader ? ShadingProperty(shader, "Style") : nullptr;
  return style && HasOwnColors(static_cast<Style>(vtkSMPropertyHelper(style).GetAsInt()));
}

} // namespace

vtkSMProxy* MapOf(vtkSMProxy* display) {
  return GetArray(display, "ColorArrayName").name.empty()
             ? nullptr
             : vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
}

vtkSMProxy* BarOf(vtkSMProxy* map, vtkSMProxy* view) {
  return map ? vtkSMTransferFunctionProxy::FindScalarBarRepresentation(map, view) : nullptr;
}

bool IsOnShow(vtkSMProxy* legend) {
  return legend && IsVisible(legend);
}

void SetOnShow(vtkSMProxy* legend, bool shown) {
  vtkSMPropertyHelper(legend, "Visibility").Set(shown ? 1 : 0);
  legend->UpdateVTKObjects();
}

void ShowLegend(vtkSMProxy* display, vtkSMProxy* view) {
  const ArrayChoice colors = GetArray(display, "ColorArrayName");
  vtkSMProxy* map = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
  vtkSMPVRepresentationProxy::SafeDownCast(display)->SetScalarBarVisibility(view, true);
  vtkSMProxy* legend = BarOf(map, view);
  const std::string unit = vtkPVHillshadeReadout::UnitOfArray(display, colors.name);
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", legend);
  Tailor(legend, map, unit.empty() ? "" : TitleOf(colors.name, unit));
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
  if (!view || after == before || !IsVisible(display)) {
    return;
  }
  vtkSMProxy* oldBar = BarOf(before, view);
  if (IsOnShow(oldBar)) {
    vtkNew<vtkSMTransferFunctionManager>()->HideScalarBarIfNotNeeded(before, view);
    display->SetAnnotation(AwaitsLegend, "1");
  }
  if (after && display->HasAnnotation(AwaitsLegend)) {
    display->RemoveAnnotation(AwaitsLegend);
    vtkSMPVRepresentationProxy::SafeDownCast(display)->SetScalarBarVisibility(view, true);
  }
}

bool FollowStyle(vtkSMProxy* display, vtkSMProxy* view) {
  vtkSMProxy* legend = BarOf(MapOf(display), view);
  const bool hides = HasStyleColors(display);
  if (legend && (hides ? IsOnShow(legend) : display->HasAnnotation(StyleHidesLegend))) {
    display->SetAnnotation(StyleHidesLegend, hides ? "1" : nullptr);
    SetOnShow(legend, !hides);
  }
  return IsOnShow(legend) || (display->HasAnnotation(AwaitsLegend) && !hides);
}

} // namespace hillshade
