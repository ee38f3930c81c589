#ifndef vtkSMGroundFilterProxy_h
#define vtkSMGroundFilterProxy_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMSourceProxy.h>

/// Keeps InUse up to date, for the filters and readers that need no other logic on the client.
class VTKHILLSHADEPROXIES_EXPORT vtkSMGroundFilterProxy : public vtkSMSourceProxy {
public:
  static vtkSMGroundFilterProxy* New();
  vtkTypeMacro(vtkSMGroundFilterProxy, vtkSMSourceProxy);

protected:
  vtkSMGroundFilterProxy() = default;

  void PostUpdateData(bool usingCache) override;
};

#endif
