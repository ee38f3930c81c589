#include "vtkSMHillshadeInitializationHelper.h"

#include "vtkSMHillshadeProxy.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMHillshadeInitializationHelper);

void vtkSMHillshadeInitializationHelper::PostInitializeProxy(vtkSMProxy* proxy, vtkPVXMLElement*,
                                                             vtkMTimeType) {
  vtkSMHillshadeProxy::SafeDownCast(proxy)->TakeFirstLight();
  vtkSMHillshadeProxy::SafeDownCast(proxy)->AdaptToInput();
}
