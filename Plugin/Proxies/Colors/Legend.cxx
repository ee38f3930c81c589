#include "Plugin/Proxies/Colors/Legend.h"

#include "Bridge/Color/ColorTables.h"
#include "Core/Shade/FaintStyles.h"
#include "Plugin/Proxies/Base/ProxyTools.h"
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

/// A property that suits only the dataset that a legend was set up for, and the legend's
/// annotations for its value before and after that.
struct Tailored {
  const char* property;
  const char* generic;
  const char* given;
};
constexpr std::array<Tailored, 4> TailoredProperties = {
    {{"Title", "Hillshade.GenericTitle", "Hillshade.GivenTitle"},
     {"RangeLabelFormat", "Hillshade.GenericFormat", "Hillshade.GivenFormat"},
     {"ScalarBarLength", "Hillshade.GenericLength", "Hillshade.GivenLength"},
     {"DrawScalarBarOutline", "Hillshade.GenericOutline", "Hillshade.GivenOutline"}}};

std::string ValueOf(vtkSMProxy* legend, const Tailored& tailored) {
  return vtkSMPropertyHelper(legend, tailored.property).GetAsVariant(0).ToString();
}

void SetValue(vtkSMProxy* legend, const Tailored& tailored, const char* text) {
  vtkSMProperty* property = legend->GetProperty(tailored.property);
  if (property->IsA("vtkSMStringVectorProperty")) {
    vtkSMPropertyHelper(property).Set(text);
  } else {
    vtkSMPropertyHelper(property).Set(vtkVariant(text).ToDouble());
  }
}

/// An annotation of a legend that was made generic: the filter or display that it was set up for.
/// ParaView's undo does not restore a legend's annotations, so ReclaimLegends does.
constexpr const char* LastConsumer = "Hillshade.LastUser";

/// Names a legend and a consumer by their proxy ids, which undo keeps and loading a state does not.
std::string Pairing(vtkSMProxy* legend, vtkSMProxy* consumer) {
  return std::to_string(legend->GetGlobalID()) + " " + std::to_string(consumer->GetGlobalID());
}

std::vector<vtkSMProxy*> LegendsOf(vtkSMProxy* map) {
  std::vector<vtkSMProxy*> legends;
  for (unsigned index = 0; index < map->GetNumberOfConsumers(); ++index) {
    vtkSMProxy* consumer = map->GetConsumerProxy(index);
    if (consumer && IsRegistered(consumer->GetTrueParentProxy(), "scalar_bars")) {
      legends.push_back(consumer->GetTrueParentProxy());
    }
  }
  return legends;
}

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

void MakeGeneric(vtkSMProxy* legend) {
  if (!IsTailored(legend)) {
    return;
  }
  for (const Tailored& tailored : TailoredProperties) {
    // The states of release 0.2.0 have only the generic title.
    const char* generic = legend->GetAnnotation(tailored.generic);
    const char* given = legend->GetAnnotation(tailored.given);
    if (!generic) {
      legend->GetProperty(tailored.property)->ResetToXMLDefaults();
    } else if (!given || given == ValueOf(legend, tailored)) {
      SetValue(legend, tailored, generic);
    } else {
      legend->RemoveAnnotation(tailored.given);
    }
    legend->RemoveAnnotation(tailored.generic);
  }
  legend->UpdateVTKObjects();
}

bool HasStyleColors(vtkSMProxy* display) {
  vtkSMProxy* shader = ShaderOf(display);
  vtkSMProperty* style = shader ? ShadingProperty(shader, "Style") : nullptr;
  return style && HasOwnColors(static_cast<Style>(vtkSMPropertyHelper(style).GetAsInt()));
}

void FollowStyle(vtkSMProxy* display, vtkSMProxy* legend) {
  const bool hides = HasStyleColors(display);
  if (legend && (hides ? IsOnShow(legend) : display->HasAnnotation(StyleHidesLegend))) {
    display->SetAnnotation(StyleHidesLegend, hides ? "1" : nullptr);
    SetOnShow(legend, !hides);
  }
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

bool IsTailored(vtkSMProxy* legend) {
  return legend && legend->HasAnnotation(TailoredProperties[0].generic);
}

std::string TitleOf(const std::string& array, const std::string& unit) {
  return unit.empty() ? array : array + " (" + unit + ")";
}

void Tailor(vtkSMProxy* legend, vtkSMProxy* map, const std::string& title) {
  MakeGeneric(legend);
  legend->RemoveAnnotation(LastConsumer);
  for (const Tailored& tailored : TailoredProperties) {
    legend->SetAnnotation(tailored.generic, ValueOf(legend, tailored).c_str());
  }
  if (!title.empty()) {
    vtkSMPropertyHelper(legend, "Title").Set(title.c_str());
  }
  SetRangePrecision(legend, PlainPrecision(map));
  vtkSMPropertyHelper(legend, "ScalarBarLength").Set(0.45);
  vtkSMPropertyHelper(legend, "DrawScalarBarOutline").Set(1);
  if (vtkSMProperty* outline = legend->GetProperty("ScalarBarOutlineColor");
      outline->IsValueDefault()) {
    const double grey[] = {0.15, 0.15, 0.15};
    vtkSMPropertyHelper(outline).Set(grey, 3);
  }
  for (const Tailored& tailored : TailoredProperties) {
    legend->SetAnnotation(tailored.given, ValueOf(legend, tailored).c_str());
  }
  legend->UpdateVTKObjects();
}

bool IsOnShow(vtkSMProxy* legend) {
  return legend && IsVisible(legend);
}

void SetOnShow(vtkSMProxy* legend, bool shown) {
  vtkSMPropertyHelper(legend, "Visibility").Set(shown ? 1 : 0);
  legend->UpdateVTKObjects();
}

void ShortenLegend(vtkSMProxy* legend) {
  const Tailored& length = TailoredProperties[2];
  if (legend->HasAnnotation(length.given) &&
      ValueOf(legend, length) == legend->GetAnnotation(length.given)) {
    SetValue(legend, length, "0.36");
    legend->SetAnnotation(length.given, ValueOf(legend, length).c_str());
    legend->UpdateVTKObjects();
  }
}

void ShowLegend(vtkSMProxy* display, vtkSMProxy* view) {
  const ArrayChoice colors = GetArray(display, "ColorArrayName");
  vtkSMProxy* map = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
  vtkSMPVRepresentationProxy::SafeDownCast(display)->SetScalarBarVisibility(view, true);
  vtkSMProxy* legend = vtkSMTransferFunctionProxy::FindScalarBarRepresentation(map, view);
  const std::string unit = vtkPVHillshadeReadout::ColorUnit(display);
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", legend);
  Tailor(legend, map, unit.empty() ? "" : TitleOf(colors.name, unit));
}

void ReleaseLegends(vtkSMProxy* map, vtkSMProxy* last) {
  for (vtkSMProxy* legend : LegendsOf(map)) {
    if (IsTailored(legend)) {
      MakeGeneric(legend);
      legend->SetAnnotation(LastConsumer, Pairing(legend, last).c_str());
    }
  }
}

void ReclaimLegends(vtkSMProxy* map, vtkSMProxy* consumer) {
  for (vtkSMProxy* legend : LegendsOf(map)) {
    if (!legend->HasAnnotation(LastConsumer) ||
        legend->GetAnnotation(LastConsumer) != Pairing(legend, consumer)) {
      continue;
    }
    for (const Tailored& tailored : TailoredProperties) {
      legend->SetAnnotation(tailored.generic, ValueOf(legend, tailored).c_str());
      if (const char* given = legend->GetAnnotation(tailored.given)) {
        SetValue(legend, tailored, given);
      }
    }
    legend->RemoveAnnotation(LastConsumer);
    legend->UpdateVTKObjects();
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
  RestoreColors();
  vtkSMProxy* first = BarOf(MapOf(display), view);
  FollowStyle(display, first);
  second.Follow(display, view,
                IsOnShow(first) ||
                    (display->HasAnnotation(AwaitsLegend) && !HasStyleColors(display)));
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
  RestoreColors();
  second.Hide();
}

void Legend::RestoreColors() {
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
  if (IsOnShow(oldBar)) {
    vtkNew<vtkSMTransferFunctionManager>()->HideScalarBarIfNotNeeded(before, view);
    display->SetAnnotation(AwaitsLegend, "1");
  }
  if (after && display->HasAnnotation(AwaitsLegend)) {
    display->RemoveAnnotation(AwaitsLegend);
    vtkSMPVRepresentationProxy::SafeDownCast(display)->SetScalarBarVisibility(view, true);
  }
}

} // namespace hillshade
