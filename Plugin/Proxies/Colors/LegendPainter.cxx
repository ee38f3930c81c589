#include "Plugin/Proxies/Colors/LegendPainter.h"

#include "Bridge/Color/ColorTables.h"
#include "Plugin/Proxies/Colors/Legend.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>

#include <algorithm>

namespace hillshade {
namespace {

constexpr double WhiteText = 1;
constexpr double DarkText = 0.1;

vtkScalarBarActor* ActorOf(vtkSMProxy* legend) {
  // The property is that of the actor's own proxy.
  return vtkScalarBarActor::SafeDownCast(
      legend->GetProperty("LookupTable")->GetParent()->GetClientSideObject());
}

/// Returns whether the text had the grey `from`.
bool ChangeGrey(vtkTextProperty* text, double from, double to) {
  const bool hadIt = std::count(text->GetColor(), text->GetColor() + 3, from) == 3;
  if (hadIt) {
    text->SetColor(to, to, to);
  }
  return hadIt;
}

bool DrawsSky(vtkSMProxy* display) {
  return vtkSMPropertyHelper(display, "HillshadeSky").GetAsInt() != 0 &&
         vtkSMPropertyHelper(display, "HillshadeGeometry").GetAsString() == std::string("Relief");
}

} // namespace

ColorScale ScaleOf(vtkSMProxy* shader) {
  ColorScale scale;
  if (shader->GetProperty("ColorQuantiles")) {
    scale.interval = vtkSMPropertyHelper(ShadingProperty(shader, "ContourInterval")).GetAsDouble();
    if (vtkSMPropertyHelper(ShadingProperty(shader, "EqualizeColors")).GetAsInt() != 0) {
      scale.quantiles = vtkSMPropertyHelper(shader, "ColorQuantiles").GetDoubleArray();
    }
  }
  return scale;
}

void LegendPainter::Show(vtkSMProxy* display, vtkSMProxy* view, const ColorScale& scale) {
  RestoreActors();
  second.Follow(display, view, FollowStyle(display, view));
  vtkSMProxy* map = scale.IsPlain() ? nullptr : MapOf(display);
  if (vtkSMProxy* legend = BarOf(map, view)) {
    bar = ActorOf(legend);
    original = vtkScalarsToColors::SafeDownCast(map->GetClientSideObject());
    shown = RescaledCopy(original, scale);
    bar->SetLookupTable(shown);
  }
  if (view && DrawsSky(display)) {
    DarkenWhiteText(view);
  }
}

void LegendPainter::DarkenWhiteText(vtkSMProxy* view) {
  for (vtkSMProxy* legend : DisplaysIn(view)) {
    if (!legend->IsA("vtkSMScalarBarWidgetRepresentationProxy")) {
      continue;
    }
    vtkScalarBarActor* actor = ActorOf(legend);
    for (vtkTextProperty* text : {actor->GetTitleTextProperty(), actor->GetLabelTextProperty()}) {
      if (ChangeGrey(text, WhiteText, DarkText)) {
        darkened.emplace_back(text);
      }
    }
  }
}

void LegendPainter::Restore() {
  RestoreActors();
  second.Hide();
}

void LegendPainter::RestoreActors() {
  if (bar && original && bar->GetLookupTable() == shown) {
    bar->SetLookupTable(original);
  }
  bar = nullptr;
  shown = nullptr;
  for (vtkTextProperty* text : darkened) {
    ChangeGrey(text, DarkText, WhiteText);
  }
  darkened.clear();
}

} // namespace hillshade
