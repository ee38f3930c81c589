#ifndef vtkSMArrayShaderProxy_h
#define vtkSMArrayShaderProxy_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMProxy.h>

/// The Hillshade filter on the client, outside the pipeline, for an array that Python holds. The
/// filter's own proxy and its colour map take longer to make than a large grid takes to shade.
class VTKHILLSHADEPROXIES_EXPORT vtkSMArrayShaderProxy : public vtkSMProxy {
public:
  static vtkSMArrayShaderProxy* New();
  vtkTypeMacro(vtkSMArrayShaderProxy, vtkSMProxy);

  /// Without a ColorMap, also gives the filter the colours that suit its input.
  void UpdateVTKObjects() override;

protected:
  vtkSMArrayShaderProxy() = default;
};

#endif
