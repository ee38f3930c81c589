#include "vtkSMHillshadeDoubleVectorProperty.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Base/TracedTime.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMHillshadeDoubleVectorProperty);

bool vtkSMHillshadeDoubleVectorProperty::IsValueDefault() {
  return this->Superclass::IsValueDefault() && !hillshade::WasChosenFromData(this);
}

vtkMTimeType vtkSMHillshadeDoubleVectorProperty::GetMTime() {
  return hillshade::TracedTime(this);
}
