#ifndef vtkSMHillshadeIntVectorProperty_h
#define vtkSMHillshadeIntVectorProperty_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMIntVectorProperty.h>

/// A read-only property, or a display property whose first value is chosen from the data; see
/// WasChosenFromData and TracedTime.
class VTKHILLSHADEPROXIES_EXPORT vtkSMHillshadeIntVectorProperty : public vtkSMIntVectorProperty {
public:
  static vtkSMHillshadeIntVectorProperty* New();
  vtkTypeMacro(vtkSMHillshadeIntVectorProperty, vtkSMIntVectorProperty);

  bool IsValueDefault() override;
  vtkMTimeType GetMTime() override;

protected:
  vtkSMHillshadeIntVectorProperty() = default;
};

#endif
