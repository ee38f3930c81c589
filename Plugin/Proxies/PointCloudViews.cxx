#include "Plugin/Proxies/PointCloudViews.h"

#include "Plugin/Proxies/ProxyTools.h"

#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkMatrix4x4.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkTransform.h>

namespace hillshade {

vtkSMProxy* DisplayShowing(vtkSMProxy* filter, vtkSMRenderViewProxy* view) {
  const vtkSMPropertyHelper displays(view, "Representations");
  for (unsigned index = 0; index < displays.GetNumberOfElements(); ++index) {
    vtkSMProxy* display = displays.GetAsProxy(index);
    vtkSMProxy* above = display;
    while (above && above != filter) {
      above = InputOf(above);
    }
    if (above && vtkSMPropertyHelper(display, "Visibility", true).GetAsInt() != 0) {
      return display;
    }
  }
  return nullptr;
}

clouds::Eye EyeOf(vtkSMRenderViewProxy* view) {
  vtkCamera* camera = view->GetActiveCamera();
  clouds::Eye eye{};
  camera->GetPosition(eye.position.data());
  const vtkMatrix4x4* axes = camera->GetViewTransformMatrix();
  for (int axis = 0; axis < 3; ++axis) {
    eye.right[axis] = axes->GetElement(0, axis);
    eye.up[axis] = axes->GetElement(1, axis);
    eye.forward[axis] = -axes->GetElement(2, axis);
  }
  eye.parallel = camera->GetParallelProjection() != 0;
  eye.halfHeight = eye.parallel ? camera->GetParallelScale()
                                : std::tan(camera->GetViewAngle() / 2 * RadiansPerDegree);
  return eye;
}

clouds::Eye::Ray ToData(const clouds::Eye::Ray& ray, vtkSMProxy* display) {
  const auto triple = [&](const char* name, double otherwise) {
    std::vector<double> values = vtkSMPropertyHelper(display, name, true).GetDoubleArray();
    values.resize(3, otherwise);
    return values;
  };
  const vtkNew<vtkActor> actor;
  // ParaView 5.13 renamed it.
  const char* position = display->GetProperty("Translation") ? "Translation" : "Position";
  actor->SetPosition(triple(position, 0).data());
  actor->SetOrigin(triple("Origin", 0).data());
  actor->SetOrientation(triple("Orientation", 0).data());
  actor->SetScale(triple("Scale", 1).data());
  const vtkNew<vtkTransform> transform;
  transform->SetMatrix(actor->GetMatrix());
  const char* type = vtkSMPropertyHelper(display, "Representation", true).GetAsString();
  if (type && std::string_view(type) == "Hillshade") {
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
