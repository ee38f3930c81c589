#include "Plugin/Proxies/Colors/DerivedFields.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/ColorMaps.h"
#include "Plugin/Proxies/Colors/MapFit.h"
#include "Plugin/Proxies/Colors/UnderDrape.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkDataSetAttributes.h>
#include <vtkPVDataInformation.h>
#include <vtkPVDataSetAttributesInformation.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMSessionProxyManager.h>

namespace hillshade {
namespace {

// Annotations, which state files and the undo stack keep.
constexpr const char* SetAsideArray = "Hillshade.SetAsideArray";
constexpr const char* SetAsideMap = "Hillshade.SetAsideMap";

std::string TakeAnnotation(vtkSMProxy* proxy, const char* key) {
  std::string text = proxy->HasAnnotation(key) ? proxy->GetAnnotation(key) : "";
  proxy->RemoveAnnotation(key);
  return text;
}

} // namespace

vtkSMProxy* DrapeOf(vtkSMProxy* proxy) {
  vtkSMProperty* drape = ShadingProperty(proxy, "Drape");
  return drape ? vtkSMPropertyHelper(drape).GetAsProxy() : nullptr;
}

std::string DrapeArrayOf(vtkSMProxy* proxy) {
  vtkSMProperty* name = ShadingProperty(proxy, "DrapeArray");
  return name ? vtkSMPropertyHelper(name).GetAsString() : "";
}

vtkSMProxy* TextureOf(vtkSMProxy* display) {
  vtkSMProxy* texture = vtkSMPropertyHelper(display, "Texture", true).GetAsProxy();
  return texture && InputOf(display) &&
                 DataOf(display)->GetPointDataInformation()->GetAttributeInformation(
                     vtkDataSetAttributes::TCOORDS)
             ? texture
             : nullptr;
}

bool WantsDerivedField(vtkSMProxy* display) {
  const std::string own = DrapeArrayOf(display);
  return DrapeOf(display) || TextureOf(display) ||
         (!own.empty() && !LocateArray(display, own).name.empty()) ||
         vtkSMPropertyHelper(display, "HillshadeColorBySlope").GetAsInt() != 0;
}

void RemoveDerivedField(vtkSMProxy* display) {
  vtkSMPropertyHelper(display, "HillshadeDrape").RemoveAllValues();
  vtkSMPropertyHelper(display, "HillshadeDrapeArray").Set("");
  vtkSMPropertyHelper(display, "HillshadeColorBySlope").Set(0);
  ForgetUnderDrape(display);
  // Solid Color is what a texture goes with.
  if (TextureOf(display) && !GetArray(display, "ColorArrayName").name.empty()) {
    vtkSMPropertyHelper(display, "Texture").RemoveAllValues();
  }
  for (const char* key : {DerivedArray, SetAsideArray, SetAsideMap}) {
    display->RemoveAnnotation(key);
  }
}

bool FollowDerivedField(vtkSMProxy* consumer, const char* mapProperty, const DataSummary& data) {
  vtkSMPropertyHelper map(consumer, mapProperty);
  const bool had = consumer->HasAnnotation(DerivedArray);
  if (data.isDerived) {
    const char* array = consumer->GetAnnotation(ColoredArray);
    if (!had && array && map.GetAsProxy() && array != data.colors.name) {
      SetAside(consumer, array, map.GetAsProxy());
    }
    consumer->SetAnnotation(DerivedArray, data.colors.name.c_str());
  }
  ColorUnderDrape(consumer, data);
  if (!had || data.isDerived || !data.valid) {
    return false;
  }
  if (IsHillshadeDisplay(consumer)) {
    ForgetUnderDrape(consumer);
  }
  consumer->RemoveAnnotation(DerivedArray);
  consumer->SetAnnotation(ColoredArray, TakeAnnotation(consumer, SetAsideArray).c_str());
  vtkSMProxy* old = MapSetAside(consumer);
  consumer->RemoveAnnotation(SetAsideMap);
  map.Set(old && !IsFittedToAnother(old, consumer) ? old : nullptr);
  return true;
}

void SetAside(vtkSMProxy* consumer, const char* array, vtkSMProxy* map) {
  consumer->SetAnnotation(SetAsideArray, array);
  consumer->SetAnnotation(
      SetAsideMap,
      map ? consumer->GetSessionProxyManager()->GetProxyName("lookup_tables", map) : nullptr);
}

std::string ArraySetAside(vtkSMProxy* consumer) {
  return consumer->HasAnnotation(SetAsideArray) ? consumer->GetAnnotation(SetAsideArray) : "";
}

vtkSMProxy* MapSetAside(vtkSMProxy* consumer) {
  const char* name = consumer->GetAnnotation(SetAsideMap);
  return name ? consumer->GetSessionProxyManager()->GetProxy("lookup_tables", name) : nullptr;
}

ArrayChoice BakedArray(vtkSMProxy* filter) {
  if (filter->HasAnnotation(DerivedArray)) {
    const char* name = filter->GetAnnotation(DerivedArray);
    // Only a drape that is an array of the terrain can be on cells.
    return {name, DrapeArrayOf(filter) == name && LocateArray(filter, name).onCells};
  }
  const ArrayChoice colors = GetArray(filter, "ColorArray");
  return colors.name.empty() ? GetArray(filter, "Elevation") : colors;
}

} // namespace hillshade
