#include "Plugin/Proxies/View/Navigation.h"

#include <vtkCamera.h>
#include <vtkCommand.h>
#include <vtkInteractorStyleRubberBandZoom.h>
#include <vtkMath.h>
#include <vtkPVInteractorStyle.h>
#include <vtkPVTrackballRotate.h>
#include <vtkRenderWindowInteractor.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkTransform.h>

#include <map>

namespace hillshade {
namespace {

/// The events on which a style may move the camera, and what it does unless they are observed.
const std::map<unsigned long, void (vtkInteractorStyle::*)()> Handlers = {
    {vtkCommand::MouseMoveEvent, &vtkInteractorStyle::OnMouseMove},
    {vtkCommand::MouseWheelForwardEvent, &vtkInteractorStyle::OnMouseWheelForward},
    {vtkCommand::MouseWheelBackwardEvent, &vtkInteractorStyle::OnMouseWheelBackward},
    {vtkCommand::LeftButtonReleaseEvent, &vtkInteractorStyle::OnLeftButtonUp},
    {vtkCommand::MiddleButtonReleaseEvent, &vtkInteractorStyle::OnMiddleButtonUp},
    {vtkCommand::RightButtonReleaseEvent, &vtkInteractorStyle::OnRightButtonUp}};

struct Button {
  int number;
  unsigned long releaseEvent;
};
const std::map<unsigned long, Button> Buttons = {
    {vtkCommand::LeftButtonPressEvent, {1, vtkCommand::LeftButtonReleaseEvent}},
    {vtkCommand::MiddleButtonPressEvent, {2, vtkCommand::MiddleButtonReleaseEvent}},
    {vtkCommand::RightButtonPressEvent, {3, vtkCommand::RightButtonReleaseEvent}}};

} // namespace

void Navigation::Follow(const std::optional<Point3>& up, const std::optional<GlobeCamera>& globe) {
  vertical = globe ? globe->Axis() : up;
  planet = globe;
  vtkRenderWindowInteractor* interactor = view->GetInteractor();
  if ((scale.IsUniform() && !vertical) || !interactor || observations.Include(interactor)) {
    return;
  }
  // After the widgets, which may take the event, and before the style.
  constexpr float priority = 0.01F;
  for (const auto event : {vtkCommand::LeftButtonPressEvent, vtkCommand::MiddleButtonPressEvent,
                           vtkCommand::RightButtonPressEvent, vtkCommand::MouseWheelForwardEvent,
                           vtkCommand::MouseWheelBackwardEvent}) {
    observations.Add(interactor, event, this, &Navigation::BeforeMouseButton, priority);
  }
}

/// The view has a style for each interaction mode, and shows only the present one.
void Navigation::BeforeMouseButton(vtkObject* caller, unsigned long event, void*) {
  auto* interactor = vtkRenderWindowInteractor::SafeDownCast(caller);
  vtkInteractorObserver* style = interactor->GetInteractorStyle();
  auto* manipulators = vtkPVInteractorStyle::SafeDownCast(style);
  if ((manipulators || vtkInteractorStyleRubberBandZoom::SafeDownCast(style)) &&
      !observations.Include(style)) {
    for (const auto& handler : Handlers) {
      observations.Add(style, handler.first, this, &Navigation::MoveCamera);
    }
  }
  if (const auto button = Buttons.find(event);
      manipulators && !dragging && button != Buttons.end()) {
    dragging = manipulators->FindManipulator(button->second.number, interactor->GetShiftKey(),
                                             interactor->GetControlKey());
    releaseEvent = button->second.releaseEvent;
  }
}

void Navigation::MoveCamera(vtkObject* caller, unsigned long event, void*) {
  auto* style = vtkInteractorStyle::SafeDownCast(caller);
  auto* manipulators = vtkPVInteractorStyle::SafeDownCast(caller);
  const bool moves = event != vtkCommand::MouseMoveEvent || (manipulators && dragging);
  if (moves) {
    scale.Suspend();
  }
  if (moves && planet) {
    planet->FocusOnGround();
  }
  Point3 center{};
  if (manipulators && dragging) {
    manipulators->GetCenterOfRotation(center.data());
    center = scale.Scaled(center);
    dragging->SetCenter(center.data());
  }
  // With a key held down, ParaView turns about that axis.
  auto* trackball = vtkPVTrackballRotate::SafeDownCast(dragging);
  if (event == vtkCommand::MouseMoveEvent && manipulators && vertical && trackball &&
      std::string_view("xyzXYZ").find(trackball->GetKeyCode()) == std::string_view::npos) {
    Orbit(style->GetInteractor(), planet ? planet->Center() : center);
    style->InvokeEvent(vtkCommand::InteractionEvent);
  } else {
    (style->*Handlers.at(event))();
  }
  if (moves) {
    scale.Set(scale.Factors());
  }
  if (event == releaseEvent) {
    dragging = nullptr;
  }
}

void Navigation::Orbit(vtkRenderWindowInteractor* interactor, const Point3& center) {
  const auto degreesAlong = [&](int axis) {
    const double perView = planet ? planet->DegreesPerHeight(axis) : 360;
    return perView * dragging->GetRotationFactor() *
           (interactor->GetEventPosition()[axis] - interactor->GetLastEventPosition()[axis]) /
           std::max(1, interactor->GetSize()[planet ? 1 : axis]);
  };
  vtkCamera* camera = view->GetActiveCamera();
  camera->OrthogonalizeViewUp();
  const double* up = vertical->data();
  Point3 right{};
  Point3 forward{};
  vtkMath::Cross(camera->GetViewUp(), camera->GetViewPlaneNormal(), right.data());
  vtkMath::Cross(up, right.data(), forward.data());
  vtkMath::Cross(forward.data(), up, right.data()); // level, even if the camera was rolled
  vtkMath::Normalize(forward.data());
  // From straight above. The camera stops there and straight below, or it would be upside down.
  const double tilt = std::atan2(-vtkMath::Dot(camera->GetViewPlaneNormal(), forward.data()),
                                 vtkMath::Dot(camera->GetViewPlaneNormal(), up)) /
                      RadiansPerDegree;
  const double from = tilt < -90 ? tilt + 360 : tilt;
  const double to = std::clamp(from + degreesAlong(1), std::min(from, 0.0), std::max(from, 180.0));

  const vtkNew<vtkTransform> turn;
  turn->Translate(center.data());
  turn->RotateWXYZ(-degreesAlong(0), up);
  turn->RotateWXYZ(to - from, right.data());
  turn->Translate(-center[0], -center[1], -center[2]);
  camera->ApplyTransform(turn);
  camera->OrthogonalizeViewUp();
  interactor->Render();
}

} // namespace hillshade
