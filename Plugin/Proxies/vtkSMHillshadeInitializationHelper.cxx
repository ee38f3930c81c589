#include "vtkSMHillshadeInitializationHelper.h"

#include "vtkSMHillshadeProxy.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMHillshadeInitializationHelper);

void vtkSMHillshadeInitializationHelper::PostInitializeProxy(vtkSMProxy* proxy, vtkPVXMLElement*,
                                                             vtkMTimeType) {
  vtkSMHillshadeProxy::SafeDownCast(proxy)->AdaptToInput();
}
