#include "Plugin/Proxies/View/ViewScale.h"

#include <vtkCamera.h>
#include <vtkMatrix4x4.h>

namespace hillshade {

void ViewScale::Set(const Point3& wanted) {
  if (suspended) {
    Rebase();
  }
  // A view that was never scaled keeps whatever transform others gave it.
  if (!IsUniform() || wanted != factors) {
    factors = wanted;
    camera->GetFocalPoint(pivot.data());
    SetTransform(factors);
  }
}

Point3 ViewScale::Scaled(const Point3& point) const {
  Point3 scaled = point;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    scaled[axis] += (factors[axis] - 1) * (point[axis] - pivot[axis]);
  }
  return scaled;
}

void ViewScale::Suspend() {
  if (!IsUniform()) {
    Set(factors);
    SetTransform({1, 1, 1});
    suspended = true;
  }
}

void ViewScale::Rebase() {
  suspended = false;
  if (IsUniform()) {
    return;
  }
  CameraPose pose = CameraPose::Of(camera);
  Point3 place = pose.focus;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    place[axis] += (1 / factors[axis] - 1) * (pose.focus[axis] - pivot[axis]);
  }
  pose.SlideTo(place);
  pose.ApplyTo(camera);
  Set(factors);
}

void ViewScale::SetTransform(const Point3& scale) {
  std::array<double, 16> elements{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    elements[5 * axis] = scale[axis];
    elements[4 * axis + 3] = pivot[axis] * (1 - scale[axis]);
  }
  elements.back() = 1;
  vtkMatrix4x4* transform = camera->GetModelTransformMatrix();
  // A modified camera would void the view's buffers for selection.
  if (!std::equal(elements.begin(), elements.end(), transform->GetData())) {
    transform->DeepCopy(elements.data());
    camera->Modified();
  }
}

} // namespace hillshade
