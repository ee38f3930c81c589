#include "vtkSMHillshadeProxy.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/ColorMaps.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Display/Depths.h"
#include "Plugin/Proxies/Display/Exaggeration.h"
#include "Plugin/Proxies/Display/Inheritance.h"

#include <vtkCommand.h>
#include <vtkObjectFactory.h>
#include <vtkSMPropertyHelper.h>

using namespace hillshade;

vtkStandardNewMacro(vtkSMHillshadeProxy);

void vtkSMHillshadeProxy::SetPropertyModifiedFlag(const char* name, int flag) {
  if (flag && std::string_view(name) == "Drape" && DependsOn(DrapeOf(this), this)) {
    vtkSMPropertyHelper(this, name).RemoveAllValues();
    vtkErrorMacro("A filter cannot be draped with its own output. Choose another Drape.");
  }
  this->ValuesChanged = this->ValuesChanged || (flag && ChangesColoredValues(name));
  this->Superclass::SetPropertyModifiedFlag(name, flag);
  if (flag && this->IsNew && InputOf(this)) {
    const bool given = this->LightWasGiven || IsInheritedByFilters(name);
    if (std::string_view(name) == "Input") {
      this->IsNew = false; // what follows is no choice of the user's
      ExpectLight(this);
      this->IsNew = true;
    } else if (std::string_view(name) == "PositiveDown") {
      KeepPositiveDown(this);
    }
    this->LightWasGiven = given;
  }
}

void vtkSMHillshadeProxy::TakeFirstLight() {
  if (std::exchange(this->IsNew, false) && !this->LightWasGiven) {
    InheritLight(this);
  }
}

void vtkSMHillshadeProxy::LoadState(const vtkSMMessage* state, vtkSMProxyLocator* locator) {
  this->Superclass::LoadState(state, locator);
  this->ValuesChanged = false; // undo and redo also bring back what was adapted
}

void vtkSMHillshadeProxy::UpdateVTKObjects() {
  this->Superclass::UpdateVTKObjects();
  if (std::exchange(this->ValuesChanged, false) && !this->Adapting &&
      IsRegistered(this, "sources")) {
    this->AdaptToInput();
  }
}

void vtkSMHillshadeProxy::MarkDirtyFromProducer(vtkSMProxy* modified, vtkSMProxy* producer,
                                                vtkSMProperty* property) {
  this->InputEdited = this->InputEdited || producer == InputOf(this) || producer == DrapeOf(this);
  this->Superclass::MarkDirtyFromProducer(modified, producer, property);
}

void vtkSMHillshadeProxy::UpdatePipeline() {
  this->FollowInput();
  this->Superclass::UpdatePipeline();
}

void vtkSMHillshadeProxy::UpdatePipeline(double time) {
  this->FollowInput();
  this->Superclass::UpdatePipeline(time);
}

void vtkSMHillshadeProxy::FollowInput() {
  // ParaView passes on no edits of an input that it has never updated.
  if (!std::exchange(this->InputEdited, false) && !(this->NeedsUpdate && this->CanStream())) {
    return;
  }
  this->UpdateInput();
  const DataSummary data = SummarizeInput(this);
  if (this->InputWasFaulty || DepthsChanged(this, data) ||
      NoLongerFits(vtkSMPropertyHelper(this, "ColorMap").GetAsProxy(), this, data)) {
    this->AdaptToInput();
  }
}

void vtkSMHillshadeProxy::UpdateInput() {
  // The layer source fetches its own layers, and a filter its strips: the whole may not fit.
  if (!this->GetProperty("Layer") && !this->CanStream()) {
    UpdateToPresent(InputOf(this));
  }
}

void vtkSMHillshadeProxy::AdaptToInput() {
  if (!InputOf(this)) {
    return;
  }
  this->UpdateInput();
  DataSummary data = SummarizeInput(this);
  this->InputEdited = false;
  this->InputWasFaulty = !data.valid;
  this->Adapting = true;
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
    const std::string array = data.colors.name.empty() ? PointHeights : data.colors.name;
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
  this->UpdateVTKObjects();
  this->InvokeEvent(vtkCommand::UpdateEvent); // for its displays, if only an annotation changed
  this->Adapting = false;
}

void vtkSMHillshadeProxy::PostUpdateData(bool usingCache) {
  this->UpdatePropertyInformation();
  // Rescale before the proxy counts as updated: the server has used that range already, so the edit
  // must not cause a second update.
  FollowFittedRange(this, vtkSMPropertyHelper(this, "ColorMap").GetAsProxy());
  this->Superclass::PostUpdateData(usingCache);
}
