#include "vtkSMHillshadeStringVectorProperty.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Base/TracedTime.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMHillshadeStringVectorProperty);

bool vtkSMHillshadeStringVectorProperty::IsValueDefault() {
  return this->Superclass::IsValueDefault() && !hillshade::WasChosenFromData(this);
}

vtkMTimeType vtkSMHillshadeStringVectorProperty::GetMTime() {
  return hillshade::TracedTime(this);
}
