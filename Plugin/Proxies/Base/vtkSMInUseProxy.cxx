#include "vtkSMGroundFilterProxy.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMGroundFilterProxy);

void vtkSMGroundFilterProxy::PostUpdateData(bool usingCache) {
  this->Superclass::PostUpdateData(usingCache);
  this->UpdatePropertyInformation();
}
