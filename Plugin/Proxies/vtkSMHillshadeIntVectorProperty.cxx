#include "vtkSMHillshadeIntVectorProperty.h"

#include "Plugin/Proxies/ProxyTools.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMHillshadeIntVectorProperty);

bool vtkSMHillshadeIntVectorProperty::IsValueDefault() {
  return this->Superclass::IsValueDefault() && !hillshade::WasChosenFromData(this);
}
