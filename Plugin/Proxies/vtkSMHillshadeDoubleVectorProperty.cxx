#include "vtkSMHillshadeDoubleVectorProperty.h"

#include "Plugin/Proxies/ProxyTools.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMHillshadeDoubleVectorProperty);

bool vtkSMHillshadeDoubleVectorProperty::IsValueDefault() {
  return this->Superclass::IsValueDefault() && !hillshade::WasChosenFromData(this);
}
