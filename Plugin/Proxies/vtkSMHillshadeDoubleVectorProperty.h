#ifndef vtkSMHillshadeDoubleVectorProperty_h
#define vtkSMHillshadeDoubleVectorProperty_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMDoubleVectorProperty.h>

/// A display property whose first value is chosen from the data; see WasChosenFromData.
class VTKHILLSHADEPROXIES_EXPORT vtkSMHillshadeDoubleVectorProperty
    : public vtkSMDoubleVectorProperty {
public:
  static vtkSMHillshadeDoubleVectorProperty* New();
  vtkTypeMacro(vtkSMHillshadeDoubleVectorProperty, vtkSMDoubleVectorProperty);

  bool IsValueDefault() override;

protected:
  vtkSMHillshadeDoubleVectorProperty() = default;
};

#endif
