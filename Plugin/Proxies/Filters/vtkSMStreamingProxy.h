#ifndef vtkSMStreamingProxy_h
#define vtkSMStreamingProxy_h

#include "vtkSMHillshadeSourceProxy.h"

/// The client side of a terrain filter that may be saved a strip at a time.
///
/// vtkSMWriterFactory::CreateWriter calls UpdatePipeline() on the source before any writer exists,
/// and nothing in the pipeline tells that call from a user's. It would read the whole grid. So
/// where the filter can stream, the update is put off until someone looks at the result, and is
/// dropped if the first to look is the GeoTIFF writer.
class VTKHILLSHADEPROXIES_EXPORT vtkSMStreamingProxy : public vtkSMHillshadeSourceProxy {
public:
  static vtkSMStreamingProxy* New();
  vtkTypeMacro(vtkSMStreamingProxy, vtkSMHillshadeSourceProxy);

  using Superclass::UpdatePipeline;
  void UpdatePipeline() override;
  void CreateOutputPorts() override;
  void MarkDirtyFromProducer(vtkSMProxy* modified, vtkSMProxy* producer,
                             vtkSMProperty* property) override;

protected:
  vtkSMStreamingProxy() = default;

  /// Whether the input is a large image that has not been read, and that comes in strips.
  bool CanStream();

  void CreateVTKObjects() override;
  void SetPropertyModifiedFlag(const char* name, int flag) override;
  void PostUpdateData(bool usingCache) override;

private:
  void CatchUp();

  bool Postponed = false;
  bool CouldStream = true;
  /// Whether it could not at the last update, and nothing that decides it has changed since.
  bool TakesWhole = false;
};

#endif
