#ifndef vtkSMShadedRelief_h
#define vtkSMShadedRelief_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkObject.h>
#include <vtkWeakPointer.h>

class vtkSMProxy;

/// What the toolbar's button does to a display in a render view. Scripts reach it as the proxy
/// ShadedRelief.
class VTKHILLSHADEPROXIES_EXPORT vtkSMShadedRelief : public vtkObject {
public:
  static vtkSMShadedRelief* New();
  vtkTypeMacro(vtkSMShadedRelief, vtkObject);

  void SetDisplay(vtkSMProxy* display);
  void SetView(vtkSMProxy* view);

  /// One of ReadyLooks; -1 for the first if it suits, and -2 for none.
  vtkSetMacro(Look, int);

  /// Sets the look alone. It needs no view.
  void ApplyLook();

  /// Turns the display into shaded relief, with a plain legend, and aims the camera at it.
  void Apply();

  /// A Relief looks flat in a 2-D view, so this tilts such a view, keeping its place and zoom.
  /// After a change to or from Globe, it aims anew.
  void RevealRelief();

protected:
  vtkSMShadedRelief() = default;

private:
  vtkWeakPointer<vtkSMProxy> Display;
  vtkWeakPointer<vtkSMProxy> View;
  int Look = -1;
};

#endif
