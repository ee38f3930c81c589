#include "Plugin/Proxies/Colors/UnderDrape.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/ColorMaps.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Colors/MapFit.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

namespace hillshade {
namespace {

/// An annotation of a filter or a display: the array that its TerrainColorMap was chosen for.
constexpr const char* TerrainArray = "Hillshade.TerrainArray";

/// A display's ColorArrayName has become the drape's, so it names what it showed before in another
/// property. Returns whether that has changed.
bool NameArrayUnderDrape(vtkSMProxy* display, const DataSummary& own) {
  constexpr const char* name = "HillshadeTerrainColorArray";
  const std::string before = ArraySetAside(display);
  if (!display->GetProperty(name) || !GetArray(display, name).name.empty() || before.empty() ||
      before == own.colors.name || LocateArray(display, before).name.empty()) {
    return false;
  }
  SetArray(display, name, LocateArray(display, before));
  display->GetProperty(name)->GetParent()->UpdateProperty(name);
  return true;
}

} // namespace

vtkSMProxy* MapUnderDrape(vtkSMProxy* consumer) {
  return consumer->HasAnnotation(TerrainArray)
             ? vtkSMPropertyHelper(ShadingProperty(consumer, "TerrainColorMap")).GetAsProxy()
             : nullptr;
}

std::string ArrayUnderDrape(vtkSMProxy* consumer) {
  return consumer->HasAnnotation(TerrainArray) ? consumer->GetAnnotation(TerrainArray) : "";
}

void ColorUnderDrape(vtkSMProxy* consumer, const DataSummary& data) {
  vtkSMProperty* property = ShadingProperty(consumer, "TerrainColorMap");
  if (!property || !data.valid) {
    return;
  }
  vtkSMPropertyHelper chosen(property);
  const std::string before = ArrayUnderDrape(consumer);
  if (data.underDrape.empty()) {
    if (!before.empty()) {
      consumer->RemoveAnnotation(TerrainArray);
      chosen.RemoveAllValues();
    }
    return;
  }
  DataSummary own = DataSummary::FromText(data.underDrape);
  if (before.empty() && NameArrayUnderDrape(consumer, own)) {
    own = DataSummary::FromText(SummarizeInput(property->GetParent()).underDrape);
  }
  const std::string array = MapNameFor(own.colors.name);
  vtkSMProxy* map = before.empty() || before == array ? chosen.GetAsProxy() : nullptr;
  if (!map && array == ArraySetAside(consumer)) {
    map = MapSetAside(consumer);
  }
  if (own.colorsAreDirect) {
    map = nullptr;
  } else {
    map = map ? map : SecondMapFor(consumer, array);
    FitColorMap(map, consumer, own,
                vtkSMPropertyHelper(ShadingProperty(consumer, "PositiveDown")).GetAsInt() != 0);
  }
  chosen.Set(map);
  consumer->SetAnnotation(TerrainArray, array.c_str());
  SetAside(consumer, array.c_str(), map);
}

void ForgetUnderDrape(vtkSMProxy* display) {
  if (display->HasAnnotation(TerrainArray)) {
    display->RemoveAnnotation(TerrainArray);
    vtkSMPropertyHelper(display, "HillshadeTerrainColorMap").RemoveAllValues();
  }
  display->GetProperty("HillshadeTerrainColorArray")->ResetToXMLDefaults();
}

void LoadDrapeArray(vtkSMProxy* consumer) {
  const std::string name = DrapeArrayOf(consumer);
  vtkSMProxy* reader = FirstSourceOf(DrapeOf(consumer) ? DrapeOf(consumer) : consumer);
  if (name.empty() || !reader->GetProperty("ExtraVariablesInfo")) {
    return;
  }
  reader->UpdatePropertyInformation();
  const vtkSMPropertyHelper variables(reader, "ExtraVariablesInfo");
  const std::string main = vtkSMPropertyHelper(reader, "Variable").GetAsString();
  // Each name is followed by whether it is read, and the first is the default Variable.
  for (unsigned index = 0; index + 1 < variables.GetNumberOfElements(); index += 2) {
    if (variables.GetAsString(index) == name && (main.empty() ? index > 0 : main != name) &&
        std::string_view(variables.GetAsString(index + 1)) == "0") {
      vtkSMPropertyHelper(reader, "ExtraVariables").SetStatus(name.c_str(), 1);
      reader->UpdateVTKObjects();
    }
  }
}

} // namespace hillshade
