#include "vtkSMHillshadeInitializationHelper.h"

#include "vtkSMTerrainFilterProxy.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMHillshadeInitializationHelper);

void vtkSMHillshadeInitializationHelper::PostInitializeProxy(vtkSMProxy* proxy, vtkPVXMLElement*,
                                                             vtkMTimeType) {
  vtkSMTerrainFilterProxy::SafeDownCast(proxy)->ChooseFirstValues();
}
