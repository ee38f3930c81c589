#ifndef vtkSMHillshadeIntVectorProperty_h
#define vtkSMHillshadeIntVectorProperty_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMIntVectorProperty.h>

/// A display property whose first value is chosen from the data; see WasChosenFromData.
class VTKHILLSHADEPROXIES_EXPORT vtkSMHillshadeIntVectorProperty : public vtkSMIntVectorProperty {
public:
  static vtkSMHillshadeIntVectorProperty* New();
  vtkTypeMacro(vtkSMHillshadeIntVectorProperty, vtkSMIntVectorProperty);

  bool IsValueDefault() override;

protected:
  vtkSMHillshadeIntVectorProperty() = default;
};

#endif
