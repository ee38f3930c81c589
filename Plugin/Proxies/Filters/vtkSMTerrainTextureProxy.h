#ifndef vtkSMTerrainTextureProxy_h
#define vtkSMTerrainTextureProxy_h

#include "vtkSMStreamingProxy.h"

/// Fetches InUse after each update; ParaView does so only before one.
class VTKHILLSHADEPROXIES_EXPORT vtkSMTerrainTextureProxy : public vtkSMStreamingProxy {
public:
  static vtkSMTerrainTextureProxy* New();
  vtkTypeMacro(vtkSMTerrainTextureProxy, vtkSMStreamingProxy);

protected:
  vtkSMTerrainTextureProxy() = default;

  void PostUpdateData(bool usingCache) override;
};

#endif
