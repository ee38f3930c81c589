#pragma once

#include "Plugin/Proxies/Base/Watch.h"
#include "Plugin/Proxies/View/GlobeCamera.h"
#include "Plugin/Proxies/View/ViewScale.h"

#include <vtkWeakPointer.h>

#include <optional>

class vtkCameraManipulator;
class vtkObject;
class vtkRenderWindowInteractor;
class vtkSMRenderViewProxy;

namespace hillshade {

/// Makes the mouse move the camera of a scaled view as it does any other, and keeps the horizon
/// level in an orbit around relief.
class Navigation {
public:
  Navigation(vtkSMRenderViewProxy* renderView, ViewScale& viewScale)
      : view(renderView), scale(viewScale) {}

  /// Before each frame. `up` is the vertical of the relief on show, if there is any.
  /// With a `globe`, dragging rolls it under the pointer, and zooming heads for its surface.
  void Follow(const std::optional<Point3>& up, const std::optional<GlobeCamera>& globe);

private:
  void BeforeMouseButton(vtkObject* interactor, unsigned long event, void*);
  void MoveCamera(vtkObject* style, unsigned long event, void*);
  void Orbit(vtkRenderWindowInteractor* interactor, const Point3& center);

  vtkSMRenderViewProxy* view;
  ViewScale& scale;
  std::optional<Point3> vertical;
  std::optional<GlobeCamera> planet;
  /// What the button that is held down does.
  vtkWeakPointer<vtkCameraManipulator> dragging;
  unsigned long releaseEvent = 0;
  Observations observations;
};

} // namespace hillshade
