#ifndef vtkSMInUseProxy_h
#define vtkSMInUseProxy_h

#include "vtkSMHillshadeSourceProxy.h"

/// Keeps InUse up to date, for the filters and readers that need no other logic on the client.
class VTKHILLSHADEPROXIES_EXPORT vtkSMInUseProxy : public vtkSMHillshadeSourceProxy {
public:
  static vtkSMInUseProxy* New();
  vtkTypeMacro(vtkSMInUseProxy, vtkSMHillshadeSourceProxy);

protected:
  vtkSMInUseProxy() = default;

  void PostUpdateData(bool usingCache) override;
};

#endif
