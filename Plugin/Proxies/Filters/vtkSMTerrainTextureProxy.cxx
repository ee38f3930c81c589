#include "vtkSMTerrainTextureProxy.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMTerrainTextureProxy);

void vtkSMTerrainTextureProxy::PostUpdateData(bool usingCache) {
  this->UpdatePropertyInformation();
  this->Superclass::PostUpdateData(usingCache);
}
