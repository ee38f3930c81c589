#ifndef vtkSMTerrainProfileProxy_h
#define vtkSMTerrainProfileProxy_h

#include "vtkSMInUseProxy.h"

#include <vtkNew.h>
#include <vtkPVXMLElement.h>

/// Takes points without a z, and opens no chart for the section of a cube.
class VTKHILLSHADEPROXIES_EXPORT vtkSMTerrainProfileProxy : public vtkSMInUseProxy {
public:
  static vtkSMTerrainProfileProxy* New();
  vtkTypeMacro(vtkSMTerrainProfileProxy, vtkSMInUseProxy);

  void UpdateVTKObjects() override;
  vtkPVXMLElement* GetHints() override;

protected:
  vtkSMTerrainProfileProxy() = default;

private:
  vtkNew<vtkPVXMLElement> SectionHints;
};

#endif
