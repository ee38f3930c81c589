#include "vtkSMHillshadeIntVectorProperty.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Base/TracedTime.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMHillshadeIntVectorProperty);

bool vtkSMHillshadeIntVectorProperty::IsValueDefault() {
  return this->Superclass::IsValueDefault() && !hillshade::WasChosenFromData(this);
}

vtkMTimeType vtkSMHillshadeIntVectorProperty::GetMTime() {
  return hillshade::TracedTime(this);
}
