#ifndef vtkSMHillshadeStringVectorProperty_h
#define vtkSMHillshadeStringVectorProperty_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMStringVectorProperty.h>

/// A read-only property; see TracedTime.
class VTKHILLSHADEPROXIES_EXPORT vtkSMHillshadeStringVectorProperty
    : public vtkSMStringVectorProperty {
public:
  static vtkSMHillshadeStringVectorProperty* New();
  vtkTypeMacro(vtkSMHillshadeStringVectorProperty, vtkSMStringVectorProperty);

  vtkMTimeType GetMTime() override;

protected:
  vtkSMHillshadeStringVectorProperty() = default;
};

#endif
