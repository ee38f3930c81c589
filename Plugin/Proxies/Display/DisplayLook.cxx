#include "Plugin/Proxies/Display/DisplayLook.h"

#include "Bridge/Data/FieldNames.h"
#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Clouds/LitLidar.h"
#include "Plugin/Proxies/Colors/ColorMaps.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Colors/Legend.h"
#include "Plugin/Proxies/Colors/MapFit.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/Display/Depths.h"
#include "Plugin/Proxies/Display/Exaggeration.h"
#include "Plugin/Proxies/Display/Inheritance.h"
#include "vtkSMHillshadeProxy.h"

#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRepresentationProxy.h>

namespace hillshade {
namespace {

constexpr std::string_view DisplayPrefix = "Hillshade";

template <class Value>
void SetUnlessEdited(vtkSMProxy* display, const char* property, Value value) {
  if (display->GetProperty(property)->IsValueDefault()) {
    vtkSMPropertyHelper(display, property).Set(value);
  }
  display->SetAnnotation(property, "chosen from the data");
}

std::string SetUpMark(const DataSummary& data) {
  return data.valid ? '"' + data.elevation.name + '"' : "";
}

/// Other arrays than the heights keep ParaView's colours and range, unless those would mislead.
bool NeedsOwnFit(const DataSummary& data) {
  return data.isLayered || !data.attribute.empty() ||
         (data.IsSigned() && data.colors.name != data.elevation.name);
}

/// Makes a display take the heights as the filter above it does.
void TakeGroundOf(vtkSMProxy* filter, vtkSMProxy* display) {
  for (const char* name :
       {"HeightFrom", "Coordinates", "HeightUnit", "PositiveDown", "DetectNoData", "NoDataValue"}) {
    vtkSMProperty* own = ShadingProperty(display, name);
    own->Copy(filter->GetProperty(name));
  }
  SetArray(display, "HillshadeElevation", LocateArray(display, GetArray(filter, "Elevation").name));
}

/// Colours a display of Terrain Attributes by one of them, unless it has one already.
void ShowAnAttribute(vtkSMProxy* display) {
  TakeGroundOf(InputOf(display), display);
  const std::string shown = GetArray(display, "ColorArrayName").name;
  const auto* first = std::find(AttributeArrays.begin(), AttributeArrays.end(), shown);
  if (first == AttributeArrays.end()) {
    first = std::find_if(AttributeArrays.begin(), AttributeArrays.end(), [&](const char* name) {
      return !LocateArray(display, name).name.empty();
    });
  }
  if (first != AttributeArrays.end()) {
    SetArray(display, "ColorArrayName", LocateArray(display, *first));
    vtkSMPropertyHelper(display, "HillshadeColors").Set("Live");
  }
}

} // namespace

DataSummary DisplayLook::Summarize(vtkSMProxy* display) {
  display->UpdateVTKObjects();
  representation->vtkSMRepresentationProxy::UpdateVTKObjects();
  return SummarizeInput(representation);
}

void DisplayLook::HoldColors(vtkSMProxy* display) {
  if (!firstColors) {
    firstColors = GetArray(display, "ColorArrayName");
    SetArray(display, "ColorArrayName", {});
  }
}

void DisplayLook::SetUp(vtkSMProxy* display) {
  if (const auto colors = std::exchange(firstColors, std::nullopt)) {
    SetArray(display, "ColorArrayName", *colors);
  }
  if (FilterAbove(display)) {
    FollowFilter(display);
  }
  if (InputOf(display)->GetXMLName() == std::string_view("TerrainAttributes")) {
    ShowAnAttribute(display);
  } else if (InputOf(display)->GetXMLName() == std::string_view("TerrainTextureCoordinates")) {
    TakeGroundOf(InputOf(display), display);
  }
  if (WantsDerivedField(display)) {
    vtkSMPropertyHelper(display, "HillshadeColors").Set("Live");
  }
  SetUpFor(display, Summarize(display));
}

void DisplayLook::SetUpFor(vtkSMProxy* display, const DataSummary& data) {
  if (!display->HasAnnotation(WasSetUp)) {
    InheritLook(display, data.hasOwnShape, SetUpMark(data));
  }
  display->RemoveAnnotation(WasSetUp); // while it is there, no inherited value is a default
  inputEdited = false;
  if (data.elevation.onCells) {
    SetArray(display, "HillshadeElevation", data.elevation);
  }
  if (!data.isBaked && (data.valid || !FilterAbove(display))) {
    vtkSMPropertyHelper(display, "HillshadeColors").Set("Live");
  }
  if (data.hasOwnShape) {
    SetUnlessEdited(display, "HillshadeGeometry", "Relief");
  } else {
    SetUnlessEdited(display, "HillshadeVerticalExaggeration", data.exaggeration);
  }
  if (!display->HasAnnotation(FittedExaggeration)) {
    NoteFittedExaggeration(display, data);
  }
  if (data.isCube) {
    SetUnlessEdited(display, "HillshadeStyle", "Brightness");
    SetUnlessEdited(display, "HillshadeContrast", "Stretched");
  } else if (data.valid && data.elevation.name.empty() && !data.hasOwnShape) {
    SetUnlessEdited(display, "HillshadeStyle", "Off"); // imagery
  }
  display->SetAnnotation(WasSetUp, SetUpMark(data).c_str());
  if (IsLive(display) || !FilterAbove(display)) {
    const std::string colors = GetArray(display, "ColorArrayName").name;
    if (colors.empty() || colors == names::Colors) {
      SetArray(display, "ColorArrayName", data.elevation);
    }
    const bool summarized =
        data.isDerived || GetArray(display, "ColorArrayName").name == data.colors.name;
    ChooseColors(display, summarized || !data.valid ? data : Summarize(display), false);
  }
}

void DisplayLook::FollowEdits(vtkSMProxy* display, const std::set<std::string>& edited) {
  vtkSMProxy* filter = FilterAbove(display);
  const std::string colors = GetArray(display, "ColorArrayName").name;
  const char* previous = display->GetAnnotation(ColoredArray);
  const bool recolored = edited.count("ColorArrayName") && !edited.count("HillshadeColors") &&
                         (filter && !IsLive(display) ? colors != BakedArray(filter).name
                                                     : !previous || colors != previous);
  const bool overlaid =
      edited.count("HillshadeColorBySlope") || edited.count("HillshadeDrape") ||
      (edited.count("HillshadeDrapeArray") && WantsDerivedField(display)) ||
      (edited.count("Texture") && (TextureOf(display) || display->HasAnnotation(DerivedArray)));
  if (overlaid && WantsDerivedField(display)) {
    vtkSMPropertyHelper(display, "HillshadeColors").Set("Live");
  } else if (recolored) {
    const bool baked = colors == names::Colors || RecolorLitLidar(display);
    vtkSMPropertyHelper(display, "HillshadeColors").Set(baked ? "Baked" : "Live");
    RemoveDerivedField(display);
  }
  const bool valuesChanged = std::any_of(edited.begin(), edited.end(), [](std::string_view name) {
    return name.substr(0, DisplayPrefix.size()) == DisplayPrefix &&
           ChangesColoredValues(name.substr(DisplayPrefix.size()));
  });
  if (filter && !IsLive(display)) {
    FollowFilter(display);
  } else if (overlaid || (edited.count("HillshadeColors") && WantsDerivedField(display))) {
    ChooseColors(display, Summarize(display), true);
  } else if (colors.empty() && recolored) {
    display->SetAnnotation(ColoredArray, "");
  } else if (recolored || valuesChanged) {
    const DataSummary data = Summarize(display);
    RefitExaggeration(display, data);
    ChooseColors(display, data, !recolored);
    if (recolored && NeedsOwnFit(data)) {
      fitKeeper.Keep(vtkSMPropertyHelper(display, "LookupTable").GetAsProxy());
    }
  }
}

void DisplayLook::FollowFilter(vtkSMProxy* display) {
  const LegendHandover handover(display);
  vtkSMProxy* filter = FilterAbove(display);
  TakeGroundOf(filter, display);
  // The array of a derived field is not there until the filter has run.
  const ArrayChoice baked = filter->HasAnnotation(DerivedArray)
                                ? BakedArray(filter)
                                : LocateArray(display, BakedArray(filter).name);
  SetArray(display, "ColorArrayName", baked);
  display->SetAnnotation(ColoredArray, baked.name.c_str());
  if (vtkSMProxy* map = vtkSMPropertyHelper(filter, "ColorMap").GetAsProxy()) {
    UseColorMap(display, map);
  }
}

void DisplayLook::ChooseColors(vtkSMProxy* display, DataSummary data, bool onlyRefit) {
  const LegendHandover handover(display);
  const bool positiveDown = FollowDepths(display, data);
  if (FollowDerivedField(display, "LookupTable", data)) {
    const ArrayChoice before = LocateArray(display, display->GetAnnotation(ColoredArray));
    SetArray(display, "ColorArrayName", before.name.empty() ? data.elevation : before);
    if (vtkSMProxy* map = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy()) {
      UseColorMap(display, map);
    } else {
      onlyRefit = false;
    }
    data = Summarize(display);
  } else if (data.isDerived && GetArray(display, "ColorArrayName").name != data.colors.name) {
    SetArray(display, "ColorArrayName", data.colors);
    vtkSMPropertyHelper(display, "LookupTable").RemoveAllValues();
    onlyRefit = false;
  }
  const std::string colors = GetArray(display, "ColorArrayName").name;
  display->SetAnnotation(ColoredArray, colors.c_str());
  vtkSMProxy* map = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
  if (!data.valid || (onlyRefit && !map) || (data.isDerived && data.colorsAreDirect)) {
    return;
  }
  const std::string array = MapNameFor(colors);
  // A separate map is the user's choice.
  const bool separate = vtkSMPropertyHelper(display, "UseSeparateColorMap", true).GetAsInt() != 0;
  if (!map || (!onlyRefit && !separate)) {
    map = ColorMapFor(display, array);
    UseColorMap(display, map);
  } else if (vtkSMProxy* own = Uncontested(map, display, array); own != map) {
    UseColorMap(display, map = own);
  }
  if ((colors == data.elevation.name || data.isDerived ||
       (colors == data.colors.name && NeedsOwnFit(data))) &&
      !data.colorsAreDirect) {
    FitColorMap(map, display, data, positiveDown);
  }
}

void DisplayLook::FollowInput(vtkSMProxy* display) {
  const DataSummary data = SummarizeInput(representation);
  RefitExaggeration(display, data);
  if (data.valid && SetUpMark(data) != display->GetAnnotation(WasSetUp)) {
    // Another variable, or the first good input: what was chosen for the last one does not suit it.
    SetArray(display, "ColorArrayName", data.colors);
    SetUpFor(display, data);
  } else if (NoLongerFits(vtkSMPropertyHelper(display, "LookupTable").GetAsProxy(), display,
                          data) ||
             DepthsChanged(display, data) ||
             (data.isDerived && data.colors.name != GetArray(display, "ColorArrayName").name)) {
    ChooseColors(display, data, true);
  }
}

void DisplayLook::FollowBakedHeights(vtkSMProxy* display) {
  RefitExaggeration(display, SummarizeInput(representation));
}

} // namespace hillshade
