#ifndef vtkSMHillshadeProxy_h
#define vtkSMHillshadeProxy_h

#include "vtkSMStreamingProxy.h"

/// The client side of the Hillshade and HillshadeLayer filters. It gives them a colour map and
/// keeps it in step with the chosen arrays, with or without a view.
class VTKHILLSHADEPROXIES_EXPORT vtkSMHillshadeProxy : public vtkSMStreamingProxy {
public:
  static vtkSMHillshadeProxy* New();
  vtkTypeMacro(vtkSMHillshadeProxy, vtkSMStreamingProxy);

  /// For a new filter: takes the light of its input's display, unless it was given any of its own.
  void TakeFirstLight();

  /// Names the elevation array, and chooses and fits the colour map.
  void AdaptToInput();

  /// After an edit upstream, adapts again if the last input was faulty or the new one no longer
  /// fits the colour map. It must be called before an update, not during one.
  void FollowInput();

#ifndef __VTK_WRAP__
  void LoadState(const vtkSMMessage* state, vtkSMProxyLocator* locator) override;
#endif
  void UpdateVTKObjects() override;
  void UpdatePipeline() override;
  void UpdatePipeline(double time) override;
  void MarkDirtyFromProducer(vtkSMProxy* modified, vtkSMProxy* producer,
                             vtkSMProperty* property) override;

protected:
  vtkSMHillshadeProxy() = default;

  void SetPropertyModifiedFlag(const char* name, int flag) override;
  void PostUpdateData(bool usingCache) override;

private:
  void UpdateInput();

  bool IsNew = true;
  bool LightWasGiven = false;
  bool InputEdited = false;
  bool InputWasFaulty = false;
  bool ValuesChanged = false;
  bool Adapting = false;
};

#endif
