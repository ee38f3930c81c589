#include "vtkSMInUseProxy.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMInUseProxy);

void vtkSMInUseProxy::PostUpdateData(bool usingCache) {
  this->Superclass::PostUpdateData(usingCache);
  this->UpdatePropertyInformation();
}
