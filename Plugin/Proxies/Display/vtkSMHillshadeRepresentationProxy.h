#ifndef vtkSMHillshadeRepresentationProxy_h
#define vtkSMHillshadeRepresentationProxy_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMRepresentationProxy.h>

#include <memory>

namespace hillshade {
class DisplayLook;
}

/// The client side of the Hillshade representation, inside a dataset's display. It watches the
/// display's edits, its input and its view, and has a DisplayLook follow them.
class VTKHILLSHADEPROXIES_EXPORT vtkSMHillshadeRepresentationProxy
    : public vtkSMRepresentationProxy {
public:
  static vtkSMHillshadeRepresentationProxy* New();
  vtkTypeMacro(vtkSMHillshadeRepresentationProxy, vtkSMRepresentationProxy);

#ifndef __VTK_WRAP__
  void LoadState(const vtkSMMessage* state, vtkSMProxyLocator* locator) override;
#endif
  void UpdateVTKObjects() override;
  void ViewUpdated(vtkSMProxy* view) override;
  void MarkDirtyFromProducer(vtkSMProxy* modified, vtkSMProxy* producer,
                             vtkSMProperty* property) override;

  vtkSMHillshadeRepresentationProxy(const vtkSMHillshadeRepresentationProxy&) = delete;
  void operator=(const vtkSMHillshadeRepresentationProxy&) = delete;

protected:
  vtkSMHillshadeRepresentationProxy();
  ~vtkSMHillshadeRepresentationProxy() override;

  void UpdatePropertyInformationInternal(vtkSMProperty* property) override;
  void SetPropertyModifiedFlag(const char* name, int flag) override;

private:
  /// The display that this is part of, while that is set to Hillshade.
  vtkSMProxy* ActiveDisplay();
  void FollowDrapeMap(vtkSMProxy* display);
  void OnFilterEdited();
  void WatchView(vtkSMProxy* view);
  void OnRenderStart();
  void UpdateLegend();

  /// Edits the display without reacting to the edit.
  void Edit(vtkSMProxy* display, void (hillshade::DisplayLook::*change)(vtkSMProxy*));

  struct State;
  std::unique_ptr<State> Seen;
};

#endif
