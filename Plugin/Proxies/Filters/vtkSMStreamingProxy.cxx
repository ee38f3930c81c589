#include "vtkSMStreamingProxy.h"

#include "Plugin/Proxies/Base/ProxyTools.h"

#include <vtkObjectFactory.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <utility>

vtkStandardNewMacro(vtkSMStreamingProxy);

bool vtkSMStreamingProxy::CanStream() {
  if (this->TakesWhole) {
    return false;
  }
  this->CreateVTKObjects();
  return this->CouldStream = this->Ask<bool>("CanStream");
}

void vtkSMStreamingProxy::PostUpdateData(bool usingCache) {
  this->TakesWhole = !this->CouldStream;
  this->Superclass::PostUpdateData(usingCache);
}

void vtkSMStreamingProxy::MarkDirtyFromProducer(vtkSMProxy* modified, vtkSMProxy* producer,
                                                vtkSMProperty* property) {
  this->TakesWhole = false;
  this->CouldStream = true;
  this->Superclass::MarkDirtyFromProducer(modified, producer, property);
}

void vtkSMStreamingProxy::UpdatePipeline() {
  this->Postponed = false;
  this->Postponed = this->NeedsUpdate && this->CanStream();
  if (!this->Postponed) {
    this->Superclass::UpdatePipeline();
  }
}

void vtkSMStreamingProxy::CatchUp() {
  if (!std::exchange(this->Postponed, false)) {
    return;
  }
  // The writer factory offers the source to the prototype of each writer for the file's extension.
  vtkSMProxy* writer =
      this->GetSessionProxyManager()->GetPrototypeProxy("writers", "GeoTIFFWriter");
  if (!writer || vtkSMUncheckedPropertyHelper(writer, "Input").GetAsProxy() != this) {
    this->Superclass::UpdatePipeline();
  }
}

// Every look at the data information passes through here, and at the VTK object through the next.
void vtkSMStreamingProxy::CreateOutputPorts() {
  this->CatchUp();
  this->Superclass::CreateOutputPorts();
}

void vtkSMStreamingProxy::CreateVTKObjects() {
  this->Superclass::CreateVTKObjects();
  this->CatchUp();
}

void vtkSMStreamingProxy::SetPropertyModifiedFlag(const char* name, int flag) {
  this->Postponed = this->Postponed && !flag;
  if (flag && hillshade::ChangesColoredValues(name)) {
    this->TakesWhole = false;
    this->CouldStream = true;
  }
  this->Superclass::SetPropertyModifiedFlag(name, flag);
}
