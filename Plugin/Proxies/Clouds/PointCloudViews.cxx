#include "Plugin/Proxies/Clouds/PointCloudViews.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/View/MapFrame.h"

#include <vtkCamera.h>
#include <vtkMath.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkTransform.h>

namespace hillshade {

vtkSMProxy* DisplayShowing(vtkSMProxy* filter, vtkSMRenderViewProxy* view) {
  for (vtkSMProxy* display : DisplaysIn(view)) {
    vtkSMProxy* above = display;
    while (above && above != filter) {
      above = InputOf(above);
    }
    if (above && IsVisible(display)) {
      return display;
    }
  }
  return nullptr;
}

clouds::Eye EyeOf(vtkSMRenderViewProxy* view) {
  vtkCamera* camera = view->GetActiveCamera();
  clouds::Eye eye{};
  camera->GetPosition(eye.position.data());
  // Not from the view transform, which includes the view's scale.
  camera->GetDirectionOfProjection(eye.forward.data());
  vtkMath::Cross(eye.forward.data(), camera->GetViewUp(), eye.right.data());
  vtkMath::Normalize(eye.right.data());
  vtkMath::Cross(eye.right.data(), eye.forward.data(), eye.up.data());
  eye.parallel = camera->GetParallelProjection() != 0;
  eye.halfHeight = eye.parallel ? camera->GetParallelScale()
                                : std::tan(camera->GetViewAngle() / 2 * RadiansPerDegree);
  return eye;
}

clouds::Eye::Ray ToData(const clouds::Eye::Ray& ray, vtkSMProxy* display) {
  const vtkNew<vtkTransform> transform;
  transform->SetMatrix(vtkSMRenderViewProxy::SafeDownCast(ViewOf(display))
                           ->GetActiveCamera()
                           ->GetModelTransformMatrix());
  transform->Concatenate(TransformOf(display)->GetMatrix());
  if (IsHillshadeDisplay(display)) {
    transform->Scale(1, 1,
                     vtkSMPropertyHelper(display, "HillshadeVerticalExaggeration").GetAsDouble());
  }
  transform->Inverse();
  clouds::Eye::Ray moved{};
  transform->TransformPoint(ray.from.data(), moved.from.data());
  transform->TransformVector(ray.along.data(), moved.along.data());
  moved.along = clouds::UnitVector(moved.along);
  return moved;
}

} // namespace hillshade
