#include "Plugin/Proxies/View/Shots.h"

#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/View/CameraPose.h"
#include "Plugin/Proxies/View/CameraReset.h"
#include "Plugin/Proxies/View/GlobeCamera.h"
#include "Plugin/Proxies/View/MapFrame.h"
#include "Plugin/Proxies/View/ViewFrames.h"

#include <vtkCamera.h>
#include <vtkPVRenderView.h>
#include <vtkRenderWindow.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMTrace.h>

namespace hillshade {
namespace {

constexpr double Tilt = 50 * RadiansPerDegree;

/// The room for a legend.
constexpr double LegendInches = 1.5;

struct Shot {
  vtkVector3d focus;
  vtkVector3d toCamera;
  vtkVector3d top;
  /// Of the view at the focus.
  double halfHeight = 1;
  /// How far to the right of the focus the camera looks.
  double aside = 0;
};

/// VTK's vector operators are in no header that every version has.
vtkVector3d Moved(const vtkVector3d& from, double distance, const vtkVector3d& direction) {
  return {from[0] + distance * direction[0], from[1] + distance * direction[1],
          from[2] + distance * direction[2]};
}

Shot Oblique(const MapFrame& map, const vtkVector3d& focus, double halfHeight) {
  const auto tilted = [&](double up, double north) {
    return Moved(Moved(vtkVector3d(0.0), up, map.up), north, map.north);
  };
  return {focus, tilted(std::cos(Tilt), -std::sin(Tilt)), tilted(std::sin(Tilt), std::cos(Tilt)),
          halfHeight};
}

void Take(const Shot& shot, vtkSMProxy* view, int mode) {
  const double angle = vtkSMPropertyHelper(view, "CameraViewAngle").GetAsDouble();
  const double distance = shot.halfHeight / std::tan(angle * RadiansPerDegree / 2);
  vtkSMRenderViewProxy::SafeDownCast(view)->SynchronizeCameraProperties();
  const vtkVector3d target = Moved(shot.focus, shot.aside, shot.top.Cross(shot.toCamera));
  const UndoableCameraMove move(view);
  const UnrecordedChanges unrecorded;
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", view);
  vtkSMPropertyHelper(view, "InteractionMode").Set(mode);
  vtkSMPropertyHelper(view, "CameraFocalPoint").Set(target.GetData(), 3);
  vtkSMPropertyHelper(view, "CenterOfRotation").Set(shot.focus.GetData(), 3);
  vtkSMPropertyHelper(view, "CameraPosition")
      .Set(Moved(target, distance, shot.toCamera).GetData(), 3);
  vtkSMPropertyHelper(view, "CameraViewUp").Set(shot.top.GetData(), 3);
  vtkSMPropertyHelper(view, "CameraParallelScale").Set(shot.halfHeight);
  view->UpdateVTKObjects();
}

vtkVector3d MiddleOf(const std::array<Interval, 3>& box) {
  return {box[0].Middle(), box[1].Middle(), box[2].Middle()};
}

} // namespace

void AimAtMap(vtkSMProxy* display, vtkSMRenderViewProxy* view, bool hasLegend) {
  const MapAxes axes = AxesOf(display, view);
  const auto box = DrawnBounds(view, display);
  if (box[0].Empty()) {
    return;
  }
  const vtkVector3d middle = MiddleOf(box);
  const MapFrame map(display, view);
  // The view's scale may depend on where it looks.
  const CameraPose before = CameraPose::Of(view->GetActiveCamera());
  CameraPose there = before;
  there.SlideTo({middle[0], middle[1], middle[2]});
  there.ApplyTo(view->GetActiveCamera());
  const Point3 scale = ScaleOfView(view);
  before.ApplyTo(view->GetActiveCamera());
  const auto lengthAlong = [&](const vtkVector3d& direction) {
    double length = 0;
    for (int axis = 0; axis < 3; ++axis) {
      length += std::abs(direction[axis]) * scale[axis] * box[axis].Length();
    }
    return axes.globe ? box[2].Length() : length;
  };
  const auto size = vtkSMPropertyHelper(view, "ViewSize").GetDoubleArray();
  const double aspect = size[0] / size[1];
  const double legend = hasLegend ? LegendInches * view->GetRenderWindow()->GetDPI() : 0;
  const double freeShare = std::max(1 - legend / size[0], 0.5);
  // A globe leaves the middle of the view only as far as it must to clear the legend.
  const auto takeGlobe = [&](Shot shot) {
    const double radius = shot.halfHeight * std::min(1.0, aspect * freeShare);
    shot.aside = std::max(0.0, radius - shot.halfHeight * aspect * (2 * freeShare - 1));
    Take(shot, view, vtkPVRenderView::INTERACTION_MODE_3D);
  };
  if (axes.radii[0] > 0) {
    const GlobeShot shot = ShotOfGlobe(display, axes, box, aspect * freeShare);
    const vtkVector3d focus(shot.focus.data());
    takeGlobe(axes.region != Point3{} ? Oblique(map, focus, shot.halfHeight)
                                      : Shot{focus, vtkVector3d(shot.toCamera.data()),
                                             vtkVector3d(shot.top.data()), shot.halfHeight});
    return;
  }
  const bool oblique = IsRelief(display) && !axes.globe;
  // In perspective the near edge looks wider, and a section has labels around it.
  const double margin = axes.IsSection() ? 1.42 : oblique ? 1.3 : axes.globe ? 1.2 : 1.06;
  const double height = lengthAlong(map.north) * (oblique ? 0.85 : 1);
  const double halfHeight =
      margin * std::max(height, lengthAlong(map.east) / (aspect * freeShare)) / 2;
  if (!(halfHeight > 0)) {
    return;
  }
  const vtkVector3d eastInData(map.east[0] / scale[0], map.east[1] / scale[1],
                               map.east[2] / scale[2]);
  const vtkVector3d focus = Moved(middle, (1 - freeShare) * halfHeight * aspect, eastInData);
  if (oblique) {
    Take(Oblique(map, focus, halfHeight), view, vtkPVRenderView::INTERACTION_MODE_3D);
  } else if (axes.globe) {
    takeGlobe({middle, {1, 0, 0}, {0, 0, 1}, halfHeight});
  } else {
    Take({focus, map.up, map.north, halfHeight}, view, vtkPVRenderView::INTERACTION_MODE_2D);
  }
}

void TiltView(vtkSMProxy* display, vtkSMRenderViewProxy* view) {
  const vtkVector3d focus(view->GetActiveCamera()->GetFocalPoint());
  const double halfHeight = view->GetActiveCamera()->GetParallelScale();
  view->Update();
  const auto box = DrawnBounds(view, display);
  const vtkVector3d middle = box[0].Empty() ? focus : MiddleOf(box);
  const MapFrame map(display, view);
  const double rise = middle.Dot(map.up) - focus.Dot(map.up);
  Take(Oblique(map, Moved(focus, rise, map.up), halfHeight), view,
       vtkPVRenderView::INTERACTION_MODE_3D);
}

} // namespace hillshade
