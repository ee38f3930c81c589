#ifndef vtkSMMapFurnitureDisplayProxy_h
#define vtkSMMapFurnitureDisplayProxy_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMRepresentationProxy.h>

/// Tells the display of Map Furniture which terrain its view shows.
class VTKHILLSHADEPROXIES_EXPORT vtkSMMapFurnitureDisplayProxy : public vtkSMRepresentationProxy {
public:
  static vtkSMMapFurnitureDisplayProxy* New();
  vtkTypeMacro(vtkSMMapFurnitureDisplayProxy, vtkSMRepresentationProxy);

  void ViewUpdated(vtkSMProxy* view) override;

protected:
  vtkSMMapFurnitureDisplayProxy() = default;
};

#endif
