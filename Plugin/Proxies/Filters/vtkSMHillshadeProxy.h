#ifndef vtkSMHillshadeProxy_h
#define vtkSMHillshadeProxy_h

#include "vtkSMTerrainFilterProxy.h"

/// The client side of the Hillshade and HillshadeLayer filters. It gives them a colour map and
/// keeps it in step with the chosen arrays.
class VTKHILLSHADEPROXIES_EXPORT vtkSMHillshadeProxy : public vtkSMTerrainFilterProxy {
public:
  static vtkSMHillshadeProxy* New();
  vtkTypeMacro(vtkSMHillshadeProxy, vtkSMTerrainFilterProxy);

  /// Takes the light of the input's display, unless the filter was given any of its own.
  void ChooseFirstValues() override;

protected:
  vtkSMHillshadeProxy() = default;

  void SetPropertyModifiedFlag(const char* name, int flag) override;

#ifndef __VTK_WRAP__
  /// Names the elevation array, and chooses and fits the colour map.
  void AdaptTo(const hillshade::DataSummary& summary) override;
  bool StillSuits(const hillshade::DataSummary& data) override;
#endif

private:
  bool LightWasGiven = false;
};

#endif
