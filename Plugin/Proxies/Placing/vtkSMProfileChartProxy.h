#ifndef vtkSMProfileChartProxy_h
#define vtkSMProfileChartProxy_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMChartRepresentationProxy.h>

/// A line chart that starts with a profile's heights against its kilometres.
class VTKHILLSHADEPROXIES_EXPORT vtkSMProfileChartProxy : public vtkSMChartRepresentationProxy {
public:
  static vtkSMProfileChartProxy* New();
  vtkTypeMacro(vtkSMProfileChartProxy, vtkSMChartRepresentationProxy);

protected:
  vtkSMProfileChartProxy() = default;

  void AddConsumer(vtkSMProperty* property, vtkSMProxy* consumer) override;
};

#endif
