#ifndef vtkSMHillshadeStringVectorProperty_h
#define vtkSMHillshadeStringVectorProperty_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMStringVectorProperty.h>

/// A property that a display may inherit, or a read-only one; see WasChosenFromData and TracedTime.
class VTKHILLSHADEPROXIES_EXPORT vtkSMHillshadeStringVectorProperty
    : public vtkSMStringVectorProperty {
public:
  static vtkSMHillshadeStringVectorProperty* New();
  vtkTypeMacro(vtkSMHillshadeStringVectorProperty, vtkSMStringVectorProperty);

  bool IsValueDefault() override;
  vtkMTimeType GetMTime() override;

protected:
  vtkSMHillshadeStringVectorProperty() = default;
};

#endif
