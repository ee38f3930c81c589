#ifndef vtkSMGroundFilterProxy_h
#define vtkSMGroundFilterProxy_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMSourceProxy.h>

/// Keeps what a filter says it inferred up to date.
class VTKHILLSHADEPROXIES_EXPORT vtkSMGroundFilterProxy : public vtkSMSourceProxy {
public:
  static vtkSMGroundFilterProxy* New();
  vtkTypeMacro(vtkSMGroundFilterProxy, vtkSMSourceProxy);

protected:
  vtkSMGroundFilterProxy() = default;

  void PostUpdateData(bool usingCache) override;
};

#endif
