#ifndef vtkSMGeoTIFFExporterProxy_h
#define vtkSMGeoTIFFExporterProxy_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMExporterProxy.h>

/// Saves the picture of a view that looks straight down on a map, in the map's CRS.
class VTKHILLSHADEPROXIES_EXPORT vtkSMGeoTIFFExporterProxy : public vtkSMExporterProxy {
public:
  static vtkSMGeoTIFFExporterProxy* New();
  vtkTypeMacro(vtkSMGeoTIFFExporterProxy, vtkSMExporterProxy);

  bool CanExport(vtkSMProxy* view) override;
  void Write() override;

protected:
  vtkSMGeoTIFFExporterProxy() = default;
};

#endif
