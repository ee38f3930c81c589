#ifndef vtkSMPointCloudLightingProxy_h
#define vtkSMPointCloudLightingProxy_h

#include "vtkSMHillshadeProxy.h"

#include <memory>

/// The client side of PointCloudLighting. It aims the lights that follow a view's camera, its
/// pointer or the selection, by setting the properties that a script can set.
class VTKHILLSHADEPROXIES_EXPORT vtkSMPointCloudLightingProxy : public vtkSMHillshadeProxy {
public:
  static vtkSMPointCloudLightingProxy* New();
  vtkTypeMacro(vtkSMPointCloudLightingProxy, vtkSMHillshadeProxy);

  void UpdateVTKObjects() override;

protected:
  vtkSMPointCloudLightingProxy();
  ~vtkSMPointCloudLightingProxy() override;

  void SetPropertyModifiedFlag(const char* name, int flag) override;
#ifndef __VTK_WRAP__
  /// Also names the classes of lidar.
  void AdaptTo(const hillshade::DataSummary& data) override;
  bool StillSuits(const hillshade::DataSummary& data) override;
#endif

private:
  void WatchViews();
  void OnRegistered(vtkObject*, unsigned long, void* information);
  void OnRenderStart(vtkObject* view, unsigned long, void*);
  void OnPointerMoved(vtkObject* interactor, unsigned long, void*);
  void AfterPointerMoved(vtkObject* interactor, unsigned long, void*);
  void OnSelectionChanged();
  void FollowSelection();

  struct State;
  std::unique_ptr<State> Seen;
};

#endif
