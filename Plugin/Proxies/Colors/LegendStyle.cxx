#include "Plugin/Proxies/Colors/LegendStyle.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/MapStops.h"

#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace hillshade {
namespace {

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

/// Enough decimals for three digits of the range, and no exponent unless the numbers need one.
std::string PlainPrecision(vtkSMProxy* map) {
  const double span = MapRange(map).Length();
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

} // namespace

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

void ShortenLegend(vtkSMProxy* legend) {
  const Tailored& length = TailoredProperties[2];
  if (legend->HasAnnotation(length.given) &&
      ValueOf(legend, length) == legend->GetAnnotation(length.given)) {
    SetValue(legend, length, "0.36");
    legend->SetAnnotation(length.given, ValueOf(legend, length).c_str());
    legend->UpdateVTKObjects();
  }
}

void ReleaseLegends(vtkSMProxy* map, vtkSMProxy* last) {
  for (vtkSMProxy* legend : ConsumersIn("scalar_bars", map)) {
    if (IsTailored(legend)) {
      MakeGeneric(legend);
      legend->SetAnnotation(LastConsumer, Pairing(legend, last).c_str());
    }
  }
}

void ReclaimLegends(vtkSMProxy* map, vtkSMProxy* consumer) {
  for (vtkSMProxy* legend : ConsumersIn("scalar_bars", map)) {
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

} // namespace hillshade
