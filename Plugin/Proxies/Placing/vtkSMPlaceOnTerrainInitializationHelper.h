#ifndef vtkSMPlaceOnTerrainInitializationHelper_h
#define vtkSMPlaceOnTerrainInitializationHelper_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMProxyInitializationHelper.h>

/// Gives a new Place On Terrain that names no terrain the one that is on show.
class VTKHILLSHADEPROXIES_EXPORT vtkSMPlaceOnTerrainInitializationHelper
    : public vtkSMProxyInitializationHelper {
public:
  static vtkSMPlaceOnTerrainInitializationHelper* New();
  vtkTypeMacro(vtkSMPlaceOnTerrainInitializationHelper, vtkSMProxyInitializationHelper);

  void PostInitializeProxy(vtkSMProxy* proxy, vtkPVXMLElement*, vtkMTimeType) override;

protected:
  vtkSMPlaceOnTerrainInitializationHelper() = default;
};

#endif
