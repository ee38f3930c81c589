#include "Plugin/Proxies/Colors/Legend.h"

#include "Bridge/Color/ColorTables.h"
#include "Bridge/Data/FieldNames.h"
#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Colors/UnderDrape.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "vtkPVHillshadeReadout.h"

#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMTrace.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>
#include <vtkSMViewProxy.h>

#include <filesystem>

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

bool IsTailored(vtkSMProxy* legend) {
  return legend && legend->HasAnnotation(TailoredProperties[0].generic);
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

std::string TitleOf(const std::string& array, const std::string& unit) {
  return unit.empty() ? array : array + " (" + unit + ")";
}

/// Without a title, the legend keeps its own.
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

std::string DeclaredUnit(vtkSMProxy* display, const std::string& array) {
  vtkPVArrayInformation* unit =
      DataOf(display)->GetArrayInformation(names::UnitsOf(array).c_str(), vtkDataObject::FIELD);
  return unit && unit->GetNumberOfStringValues() > 0 ? unit->GetStringValue(0) : "";
}

/// Shows the legend of the terrain under a drape, apart from the drape's, which may be null.
void ShowBeside(vtkSMProxy* first, vtkSMProxy* display, vtkSMProxy* view) {
  vtkSMProxy* shader = ShaderOf(display);
  vtkSMProxy* map = MapUnderDrape(shader);
  vtkSMProxy* legend = BarOf(map, view);
  if (!legend) {
    const std::string array = ArrayUnderDrape(shader);
    legend = vtkNew<vtkSMTransferFunctionManager>()->GetScalarBarRepresentation(map, view);
    vtkSMPropertyHelper(legend, "Title").Set(array.c_str());
    vtkSMPropertyHelper(legend, "ComponentTitle").Set("");
    if (IsTailored(first)) {
      Tailor(legend, map, TitleOf(array, DeclaredUnit(display, array)));
    }
  }
  const auto placeOf = [](vtkSMProxy* bar) {
    const int corner = vtkSMPropertyHelper(bar, "WindowLocation").GetAsInt();
    return std::pair(corner, corner == 0 ? vtkSMPropertyHelper(bar, "Position").GetDoubleArray()
                                         : std::vector<double>());
  };
  if (first && placeOf(first) == placeOf(legend)) {
    vtkSMPropertyHelper(legend, "WindowLocation").Set("Upper Right Corner");
    if (placeOf(first) == placeOf(legend)) {
      vtkSMPropertyHelper(legend, "WindowLocation").Set("Lower Right Corner");
    }
  }
  SetOnShow(legend, true);
}

/// Sets the drape's legend up like the terrain's, unless it has a title of its own.
void MatchSecond(vtkSMProxy* first, vtkSMProxy* second, vtkSMProxy* display) {
  std::string array = GetArray(display, "ColorArrayName").name;
  if (!first || IsTailored(first) || !IsTailored(second) ||
      array != vtkSMPropertyHelper(first, "Title").GetAsString()) {
    return;
  }
  vtkSMProxy* drape = DrapeOf(ShaderOf(display));
  const std::string unit = DeclaredUnit(display, array);
  // The reader calls any band Elevation, so the file's name says more.
  if (array == "draped_Elevation" && drape && drape->GetProperty("FileName")) {
    array =
        std::filesystem::path(vtkSMPropertyHelper(drape, "FileName").GetAsString()).stem().string();
  }
  Tailor(first, MapOf(display), TitleOf(array, unit));
  // Room for both along one edge.
  const Tailored& length = TailoredProperties[2];
  for (vtkSMProxy* legend : {first, second}) {
    if (legend->HasAnnotation(length.given) &&
        ValueOf(legend, length) == legend->GetAnnotation(length.given)) {
      SetValue(legend, length, "0.36");
      legend->SetAnnotation(length.given, ValueOf(legend, length).c_str());
      legend->UpdateVTKObjects();
    }
  }
}

} // namespace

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
  vtkSMProxy* shader = ShaderOf(display);
  vtkSMProxy* first = BarOf(MapOf(display), view);
  vtkSMProxy* under = shader ? MapUnderDrape(shader) : nullptr;
  // ParaView knows of one legend for each display, so the second follows it.
  if (under && (IsOnShow(first) || display->HasAnnotation(AwaitsLegend)) &&
      vtkSMPropertyHelper(ShadingProperty(shader, "TerrainLegend")).GetAsInt() != 0) {
    ShowBeside(first, display, view);
    if (second != BarOf(under, view)) {
      HideSecond();
      MatchSecond(first, BarOf(under, view), display);
    }
    second = BarOf(under, view);
  } else {
    second = under ? BarOf(under, view) : second.Get();
    HideSecond();
  }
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

void Legend::HideSecond() {
  vtkSMProxy* view = IsOnShow(second) ? ViewOf(second) : nullptr;
  const auto displays = view ? DisplaysIn(view) : std::vector<vtkSMProxy*>();
  const auto needsIt = [&](vtkSMProxy* display) {
    return IsVisible(display) && display->GetProperty("ColorArrayName") &&
           BarOf(MapOf(display), view) == second;
  };
  if (view && std::none_of(displays.begin(), displays.end(), needsIt)) {
    SetOnShow(second, false);
  }
  second = nullptr;
}

void Legend::Restore() {
  RestoreColors();
  HideSecond();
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
