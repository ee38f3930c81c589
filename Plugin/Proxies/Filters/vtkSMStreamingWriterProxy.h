#ifndef vtkSMStreamingWriterProxy_h
#define vtkSMStreamingWriterProxy_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMWriterProxy.h>

#include <functional>

/// A writer that may take its input in strips, so that writing does not count as an update of it.
/// With ShadedRelief it writes what the input's display shows, through a filter of its own.
class VTKHILLSHADEPROXIES_EXPORT vtkSMStreamingWriterProxy : public vtkSMWriterProxy {
public:
  static vtkSMStreamingWriterProxy* New();
  vtkTypeMacro(vtkSMStreamingWriterProxy, vtkSMWriterProxy);

  void UpdatePipeline() override;
  void UpdatePipeline(double time) override;

protected:
  vtkSMStreamingWriterProxy() = default;

  void PostUpdateData(bool usingCache) override { this->PostUpdateDataSelfOnly(usingCache); }

private:
  void Write(const std::function<void()>& writeInput);
};

#endif
