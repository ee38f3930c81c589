#ifndef vtkSMStreamingWriterProxy_h
#define vtkSMStreamingWriterProxy_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMWriterProxy.h>

/// A writer that may take its input in strips, so that writing does not count as an update of it.
class VTKHILLSHADEPROXIES_EXPORT vtkSMStreamingWriterProxy : public vtkSMWriterProxy {
public:
  static vtkSMStreamingWriterProxy* New();
  vtkTypeMacro(vtkSMStreamingWriterProxy, vtkSMWriterProxy);

protected:
  vtkSMStreamingWriterProxy() = default;

  void PostUpdateData(bool usingCache) override { this->PostUpdateDataSelfOnly(usingCache); }
};

#endif
