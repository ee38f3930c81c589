#ifndef vtkHillshadePickingHelper_h
#define vtkHillshadePickingHelper_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkPVRayCastPickingHelper.h>

class vtkSMSessionProxyManager;

/// Picks on relief. ParaView meets the line of sight with the selected cell where the data has it,
/// not where it is drawn, and so picks the ground behind a hill. Where the line misses that cell,
/// this gives the cell's centre.
class VTKHILLSHADEPROXIES_EXPORT vtkHillshadePickingHelper : public vtkPVRayCastPickingHelper {
public:
  static vtkHillshadePickingHelper* New();
  vtkTypeMacro(vtkHillshadePickingHelper, vtkPVRayCastPickingHelper);

  /// Has a session's picks use this class.
  static void Install(vtkSMSessionProxyManager* manager);

  void ComputeIntersection();

protected:
  vtkHillshadePickingHelper() = default;
};

#endif
