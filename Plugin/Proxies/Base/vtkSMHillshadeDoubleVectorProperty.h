#ifndef vtkSMHillshadeDoubleVectorProperty_h
#define vtkSMHillshadeDoubleVectorProperty_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMDoubleVectorProperty.h>

/// A read-only property, or a display property whose first value is chosen from the data; see
/// WasChosenFromData and TracedTime.
class VTKHILLSHADEPROXIES_EXPORT vtkSMHillshadeDoubleVectorProperty
    : public vtkSMDoubleVectorProperty {
public:
  static vtkSMHillshadeDoubleVectorProperty* New();
  vtkTypeMacro(vtkSMHillshadeDoubleVectorProperty, vtkSMDoubleVectorProperty);

  bool IsValueDefault() override;
  vtkMTimeType GetMTime() override;

protected:
  vtkSMHillshadeDoubleVectorProperty() = default;
};

#endif
