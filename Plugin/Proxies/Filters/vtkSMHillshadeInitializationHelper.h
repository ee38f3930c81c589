#ifndef vtkSMHillshadeInitializationHelper_h
#define vtkSMHillshadeInitializationHelper_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMProxyInitializationHelper.h>

/// Adapts a new filter to its input. ParaView does not call it for filters from state files.
class VTKHILLSHADEPROXIES_EXPORT vtkSMHillshadeInitializationHelper
    : public vtkSMProxyInitializationHelper {
public:
  static vtkSMHillshadeInitializationHelper* New();
  vtkTypeMacro(vtkSMHillshadeInitializationHelper, vtkSMProxyInitializationHelper);

  void PostInitializeProxy(vtkSMProxy* proxy, vtkPVXMLElement*, vtkMTimeType) override;

protected:
  vtkSMHillshadeInitializationHelper() = default;
};

#endif
