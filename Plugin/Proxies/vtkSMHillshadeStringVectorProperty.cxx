#include "vtkSMHillshadeStringVectorProperty.h"

#include "Plugin/Proxies/TracedTime.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMHillshadeStringVectorProperty);

vtkMTimeType vtkSMHillshadeStringVectorProperty::GetMTime() {
  return hillshade::TracedTime(this);
}
