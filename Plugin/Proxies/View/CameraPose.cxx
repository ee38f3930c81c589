#include "Plugin/Proxies/View/CameraPose.h"

#include <vtkCamera.h>
#include <vtkObjectFactory.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyManager.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMUndoElement.h>
#include <vtkSMUndoStackBuilder.h>
#include <vtkWeakPointer.h>

namespace hillshade {
namespace {

vtkSMUndoStackBuilder* UndoBuilder() {
  return vtkSMProxyManager::GetProxyManager()->GetUndoStackBuilder();
}

/// All that a move changes in a view.
struct Viewpoint {
  Viewpoint() = default;
  explicit Viewpoint(vtkSMRenderViewProxy* view)
      : pose(CameraPose::Of(view->GetActiveCamera())),
        mode(vtkSMPropertyHelper(view, "InteractionMode").GetAsInt()) {
    vtkSMPropertyHelper(view, "CenterOfRotation").Get(center.data(), 3);
  }

  void Restore(vtkSMRenderViewProxy* view) const {
    vtkSMPropertyHelper(view, "InteractionMode").Set(mode);
    vtkSMPropertyHelper(view, "CenterOfRotation").Set(center.data(), 3);
    view->UpdateVTKObjects();
    pose.ApplyTo(view->GetActiveCamera());
    view->SynchronizeCameraProperties();
  }

  CameraPose pose;
  int mode = 0;
  Point3 center{};
};

} // namespace

CameraPose CameraPose::Of(vtkCamera* camera) {
  CameraPose pose;
  camera->GetPosition(pose.position.data());
  camera->GetFocalPoint(pose.focus.data());
  camera->GetViewUp(pose.up.data());
  pose.viewAngle = camera->GetViewAngle();
  pose.parallelScale = camera->GetParallelScale();
  return pose;
}

void CameraPose::ApplyTo(vtkCamera* camera) const {
  camera->SetPosition(position.data());
  camera->SetFocalPoint(focus.data());
  camera->SetViewUp(up.data());
  camera->SetViewAngle(viewAngle);
  camera->SetParallelScale(parallelScale);
}

void CameraPose::SlideTo(const Point3& point) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    position[axis] += point[axis] - focus[axis];
  }
  focus = point;
}

class UndoableCameraMove::Element : public vtkSMUndoElement {
public:
  static Element* New() { VTK_STANDARD_NEW_BODY(Element); }

  int Undo() override { return Show(before); }
  int Redo() override { return Show(after); }

  vtkWeakPointer<vtkSMRenderViewProxy> view;
  Viewpoint before;
  Viewpoint after;

private:
  int Show(const Viewpoint& viewpoint) {
    if (view) {
      viewpoint.Restore(view);
    }
    return 1;
  }
};

UndoableCameraMove::UndoableCameraMove(vtkSMProxy* renderView) : element(Element::New()) {
  element->view = vtkSMRenderViewProxy::SafeDownCast(renderView);
  element->SetSession(renderView->GetSession());
  element->before = Viewpoint(element->view);
}

UndoableCameraMove::~UndoableCameraMove() {
  element->after = Viewpoint(element->view);
  if (UndoBuilder()) {
    UndoBuilder()->Add(element);
  }
  element->Delete();
}

UnrecordedChanges::UnrecordedChanges() {
  if (UndoBuilder()) {
    wasIgnoring = UndoBuilder()->GetIgnoreAllChanges();
    UndoBuilder()->SetIgnoreAllChanges(true);
  }
}

UnrecordedChanges::~UnrecordedChanges() {
  if (UndoBuilder()) {
    UndoBuilder()->SetIgnoreAllChanges(wasIgnoring);
  }
}

} // namespace hillshade
