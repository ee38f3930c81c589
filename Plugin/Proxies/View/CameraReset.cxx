#include "Plugin/Proxies/View/CameraReset.h"

#include "Plugin/Proxies/Display/Controls.h"

#include <vtkCamera.h>
#include <vtkClientServerStream.h>
#include <vtkMath.h>
#include <vtkRenderer.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMSession.h>

namespace hillshade {
namespace {

std::array<double, 6> Numbers(const std::array<Interval, 3>& box) {
  return {box[0].low, box[0].high, box[1].low, box[1].high, box[2].low, box[2].high};
}

/// What vtkCamera::Zoom divides.
double FieldOfView(const CameraPose& pose, vtkCamera* camera) {
  return camera->GetParallelProjection() != 0 ? pose.parallelScale : pose.viewAngle;
}

} // namespace

std::array<Interval, 3> DrawnBounds(vtkSMRenderViewProxy* view, vtkSMProxy* display) {
  vtkClientServerStream question;
  question << vtkClientServerStream::Invoke << VTKOBJECT(view) << "ComputeVisibleBounds"
           << VTKOBJECT(display) << vtkClientServerStream::End;
  view->GetSession()->ExecuteStream(view->GetLocation(), question);
  double bounds[6] = {1, -1, 1, -1, 1, -1};
  view->GetSession()->GetLastResult(view->GetLocation()).GetArgument(0, 0, bounds, 6);
  if (bounds[0] > bounds[1]) {
    return {};
  }
  return {{{bounds[0], bounds[1]}, {bounds[2], bounds[3]}, {bounds[4], bounds[5]}}};
}

CameraReset::CameraReset(vtkSMRenderViewProxy* renderView) : view(renderView) {
  std::vector<std::array<Interval, 3>> candidates(1);
  for (vtkSMProxy* display : DisplaysIn(view)) {
    if (IsVisible(display) && display->GetProperty("Input")) {
      candidates.push_back(DrawnBounds(view, display));
      for (std::size_t axis = 0; axis < 3; ++axis) {
        candidates.front()[axis].Include(candidates.back()[axis]);
      }
    }
  }
  const CameraPose pose = CameraPose::Of(view->GetActiveCamera());
  const auto found = std::find_if(candidates.begin(), candidates.end(), [&](const auto& box) {
    return !box[0].Empty() && Explains(box, pose);
  });
  if (found != candidates.end()) {
    framed = *found;
  }
  pose.ApplyTo(view->GetActiveCamera());
}

bool CameraReset::Explains(const std::array<Interval, 3>& box, const CameraPose& pose) {
  vtkCamera* camera = view->GetActiveCamera();
  view->GetRenderer()->ResetCamera(Numbers(box).data());
  const double miss = vtkMath::Distance2BetweenPoints(camera->GetPosition(), pose.position.data()) +
                      vtkMath::Distance2BetweenPoints(camera->GetFocalPoint(), pose.focus.data());
  if (std::sqrt(miss) > 1e-4 * camera->GetDistance()) {
    return false;
  }
  const auto zoom = [&] {
    return FieldOfView(CameraPose::Of(camera), camera) / FieldOfView(pose, camera);
  };
  if (std::abs(zoom() - 1) > 1e-3) {
    view->GetRenderer()->ResetCameraScreenSpace(Numbers(box).data());
    closeness = zoom();
  }
  return true;
}

void CameraReset::Repeat(ViewScale& scale) const {
  if (framed[0].Empty()) {
    return;
  }
  scale.Suspend();
  const Point3 low = scale.Scaled({framed[0].low, framed[1].low, framed[2].low});
  const Point3 high = scale.Scaled({framed[0].high, framed[1].high, framed[2].high});
  const double bounds[] = {low[0], high[0], low[1], high[1], low[2], high[2]};
  if (closeness > 0) {
    view->GetRenderer()->ResetCameraScreenSpace(bounds);
    view->GetActiveCamera()->Zoom(closeness);
  } else {
    view->GetRenderer()->ResetCamera(bounds);
  }
  scale.Rebase();
}

} // namespace hillshade
