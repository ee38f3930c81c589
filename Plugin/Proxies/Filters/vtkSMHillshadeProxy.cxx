#include "vtkSMHillshadeProxy.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/ColorMaps.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Colors/MapFit.h"
#include "Plugin/Proxies/Display/Depths.h"
#include "Plugin/Proxies/Display/Exaggeration.h"
#include "Plugin/Proxies/Display/Inheritance.h"

#include <vtkObjectFactory.h>
#include <vtkSMPropertyHelper.h>

using namespace hillshade;

vtkStandardNewMacro(vtkSMHillshadeProxy);

void vtkSMHillshadeProxy::SetPropertyModifiedFlag(const char* name, int flag) {
  if (flag && std::string_view(name) == "Drape" && DependsOn(DrapeOf(this), this)) {
    vtkSMPropertyHelper(this, name).RemoveAllValues();
    vtkErrorMacro("A filter cannot be draped with its own output. Choose another Drape.");
  }
  this->Superclass::SetPropertyModifiedFlag(name, flag);
  if (flag && this->IsNew && InputOf(this)) {
    this->LightWasGiven = this->LightWasGiven || IsInheritedByFilters(name);
    if (std::string_view(name) == "Input") {
      this->IsNew = false;
      ExpectLight(this);
      this->IsNew = true;
    }
  }
}

void vtkSMHillshadeProxy::ChooseFirstValues() {
  if (std::exchange(this->IsNew, false) && !this->LightWasGiven) {
    InheritLight(this);
  }
  this->Superclass::ChooseFirstValues();
}

bool vtkSMHillshadeProxy::StillSuits(const DataSummary& data) {
  return this->Superclass::StillSuits(data) &&
         !NoLongerFits(vtkSMPropertyHelper(this, "ColorMap").GetAsProxy(), this, data);
}

void vtkSMHillshadeProxy::AdaptTo(const DataSummary& summary) {
  DataSummary data = summary;
  if (data.valid) {
    SetArray(this, "Elevation", data.elevation);
    RefitExaggeration(this, data);
  } else {
    data.colors = GetArray(this, "Elevation"); // a map must be there once the fault is mended
    data.colorsAreHeights = true;
  }
  const bool positiveDown = FollowDepths(this, data);
  FollowDerivedField(this, "ColorMap", data);
  if (!data.colorsAreDirect && (data.valid || !this->HasAnnotation(DerivedArray))) {
    const std::string array = MapNameFor(data.colors.name);
    const char* previous = this->GetAnnotation(ColoredArray);
    vtkSMProxy* map = vtkSMPropertyHelper(this, "ColorMap").GetAsProxy();
    if (!map || (previous && array != previous && (data.isDerived || IsMapOf(map, previous)))) {
      map = ColorMapFor(this, array);
    }
    map = Uncontested(map, this, array);
    vtkSMPropertyHelper(this, "ColorMap").Set(map);
    this->SetAnnotation(ColoredArray, array.c_str());
    FitColorMap(map, this, data, positiveDown);
  }
}
