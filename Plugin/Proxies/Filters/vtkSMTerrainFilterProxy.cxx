#include "vtkSMTerrainFilterProxy.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Colors/UnderDrape.h"
#include "Plugin/Proxies/Display/Depths.h"

#include <vtkCommand.h>
#include <vtkObjectFactory.h>
#include <vtkSMPropertyHelper.h>

using namespace hillshade;

vtkStandardNewMacro(vtkSMTerrainFilterProxy);

void vtkSMTerrainFilterProxy::SetPropertyModifiedFlag(const char* name, int flag) {
  this->ValuesChanged = this->ValuesChanged || (flag && ChangesColoredValues(name));
  this->Superclass::SetPropertyModifiedFlag(name, flag);
  if (!flag || !this->IsNew || !InputOf(this)) {
    return;
  }
  if (std::string_view(name) == "Input") {
    this->IsNew = false;
    ForgetValue(this->GetProperty("PositiveDown"));
    this->IsNew = true;
  } else if (std::string_view(name) == "PositiveDown") {
    KeepPositiveDown(this);
  }
}

void vtkSMTerrainFilterProxy::ChooseFirstValues() {
  this->IsNew = false;
  this->AdaptToInput();
}

void vtkSMTerrainFilterProxy::LoadState(const vtkSMMessage* state, vtkSMProxyLocator* locator) {
  this->IsNew = false;
  this->Superclass::LoadState(state, locator);
  this->ValuesChanged = false; // undo and redo also bring back what was adapted
}

void vtkSMTerrainFilterProxy::UpdateVTKObjects() {
  this->Superclass::UpdateVTKObjects();
  if (std::exchange(this->ValuesChanged, false) && !this->Adapting &&
      IsRegistered(this, "sources")) {
    this->AdaptToInput();
  }
}

void vtkSMTerrainFilterProxy::MarkDirtyFromProducer(vtkSMProxy* modified, vtkSMProxy* producer,
                                                    vtkSMProperty* property) {
  this->InputEdited = this->InputEdited || producer == InputOf(this) || producer == DrapeOf(this);
  this->Superclass::MarkDirtyFromProducer(modified, producer, property);
}

void vtkSMTerrainFilterProxy::UpdatePipeline() {
  this->FollowInput();
  this->Superclass::UpdatePipeline();
}

void vtkSMTerrainFilterProxy::UpdatePipeline(double time) {
  this->FollowInput();
  this->Superclass::UpdatePipeline(time);
}

void vtkSMTerrainFilterProxy::FollowInput() {
  // ParaView passes on no edits of an input that it has never updated.
  if (!std::exchange(this->InputEdited, false) && !(this->NeedsUpdate && this->CanStream())) {
    return;
  }
  this->UpdateInput();
  if (this->InputWasFaulty || !this->StillSuits(SummarizeInput(this))) {
    this->AdaptToInput();
  }
}

void vtkSMTerrainFilterProxy::UpdateInput() {
  LoadDrapeArray(this);
  // The layer source fetches its own layers, and a filter its strips: the whole may not fit.
  if (!this->GetProperty("Layer") && !this->CanStream()) {
    UpdateToPresent(InputOf(this));
  }
}

void vtkSMTerrainFilterProxy::AdaptToInput() {
  if (!InputOf(this)) {
    return;
  }
  this->UpdateInput();
  const DataSummary data = SummarizeInput(this);
  this->InputEdited = false;
  this->InputWasFaulty = !data.valid;
  this->Adapting = true;
  this->AdaptTo(data);
  this->UpdateVTKObjects();
  this->InvokeEvent(vtkCommand::UpdateEvent); // for its displays, if only an annotation changed
  this->Adapting = false;
}

void vtkSMTerrainFilterProxy::AdaptTo(const DataSummary& data) {
  if (data.valid && data.elevation.onCells) {
    SetArray(this, "Elevation", data.elevation); // the output's extent depends on it
  }
  FollowDepths(this, data);
}

bool vtkSMTerrainFilterProxy::StillSuits(const DataSummary& data) {
  return !DepthsChanged(this, data);
}

void vtkSMTerrainFilterProxy::PostUpdateData(bool usingCache) {
  this->UpdatePropertyInformation();
  // Rescale before the proxy counts as updated: the server has used that range already, so the edit
  // must not cause a second update.
  FollowFittedRange(this, vtkSMPropertyHelper(this, "ColorMap", true).GetAsProxy());
  this->Superclass::PostUpdateData(usingCache);
}
