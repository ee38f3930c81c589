#include "vtkSMShadedRelief.h"

#include "Plugin/Proxies/Controls.h"
#include "Plugin/Proxies/Legend.h"
#include "Plugin/Proxies/MapFrame.h"
#include "Plugin/Proxies/ProxyTools.h"

#include <vtkCamera.h>
#include <vtkObjectFactory.h>
#include <vtkPVRenderView.h>
#include <vtkRenderWindow.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMTrace.h>

using namespace hillshade;

namespace {

constexpr double Tilt = 50 * RadiansPerDegree;
/// The room for a legend.
constexpr double LegendInches = 1.5;

bool IsRelief(vtkSMProxy* display) {
  return vtkSMPropertyHelper(display, "HillshadeGeometry").GetAsInt() != 0;
}

struct Shot {
  vtkVector3d focus;
  vtkVector3d toCamera;
  vtkVector3d top;
  /// Of the view at the focus.
  double halfHeight = 1;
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
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", view);
  vtkSMPropertyHelper(view, "InteractionMode").Set(mode);
  vtkSMPropertyHelper(view, "CameraFocalPoint").Set(shot.focus.GetData(), 3);
  vtkSMPropertyHelper(view, "CenterOfRotation").Set(shot.focus.GetData(), 3);
  vtkSMPropertyHelper(view, "CameraPosition")
      .Set(Moved(shot.focus, distance, shot.toCamera).GetData(), 3);
  vtkSMPropertyHelper(view, "CameraViewUp").Set(shot.top.GetData(), 3);
  vtkSMPropertyHelper(view, "CameraParallelScale").Set(shot.halfHeight);
  view->UpdateVTKObjects();
}

/// The middle of what a display draws. This moves the camera.
vtkVector3d MiddleOf(vtkSMProxy* display, vtkSMRenderViewProxy* view) {
  view->Update();
  view->ZoomTo(display);
  view->SynchronizeCameraProperties();
  return vtkVector3d(view->GetActiveCamera()->GetFocalPoint());
}

void Aim(vtkSMProxy* display, vtkSMRenderViewProxy* view, bool hasLegend) {
  const vtkVector3d middle = MiddleOf(display, view);
  const MapFrame map(display, view);
  const auto size = vtkSMPropertyHelper(view, "ViewSize").GetDoubleArray();
  const double aspect = size[0] / size[1];
  const double legend = hasLegend ? LegendInches * view->GetRenderWindow()->GetDPI() : 0;
  const double freeShare = std::max(1 - legend / size[0], 0.5);
  const bool oblique = IsRelief(display) && !map.globe;
  // In perspective the near edge looks wider.
  const double margin = oblique ? 1.3 : map.globe ? 1.2 : 1.06;
  const double height = oblique ? map.height * 0.85 : map.height;
  const double halfHeight = margin * std::max(height, map.width / (aspect * freeShare)) / 2;
  if (!(halfHeight > 0)) {
    return;
  }
  const vtkVector3d focus = Moved(middle, (1 - freeShare) * halfHeight * aspect, map.east);
  if (oblique) {
    Take(Oblique(map, focus, halfHeight), view, vtkPVRenderView::INTERACTION_MODE_3D);
  } else if (map.globe) {
    Take({middle, {1, 0, 0}, {0, 0, 1}, halfHeight}, view, vtkPVRenderView::INTERACTION_MODE_3D);
  } else {
    Take({focus, map.up, map.north, halfHeight}, view, vtkPVRenderView::INTERACTION_MODE_2D);
  }
}

} // namespace

vtkStandardNewMacro(vtkSMShadedRelief);

void vtkSMShadedRelief::SetDisplay(vtkSMProxy* display) {
  this->Display = display;
}

void vtkSMShadedRelief::SetView(vtkSMProxy* view) {
  this->View = view;
}

void vtkSMShadedRelief::Apply() {
  auto* display = vtkSMPVRepresentationProxy::SafeDownCast(this->Display);
  auto* view = vtkSMRenderViewProxy::SafeDownCast(this->View);
  if (!display || !view || !display->SetRepresentationType("Hillshade")) {
    vtkErrorMacro("Shaded relief needs the display of a grid or a surface, and its render view.");
    return;
  }
  {
    SM_SCOPED_TRACE(PropertiesModified).arg("proxy", display);
    vtkSMPropertyHelper(display, "HillshadeCorrectAspect").Set(1);
    display->UpdateVTKObjects();
  }
  view->Update();
  const bool hasLegend = MapsAnArray(display);
  if (hasLegend) {
    ShowLegend(display, view);
  }
  Aim(display, view, hasLegend);
}

void vtkSMShadedRelief::RevealRelief() {
  auto* view = vtkSMRenderViewProxy::SafeDownCast(this->View);
  if (!view || !this->Display || !IsRelief(this->Display) ||
      vtkSMPropertyHelper(view, "InteractionMode").GetAsInt() !=
          vtkPVRenderView::INTERACTION_MODE_2D) {
    return;
  }
  const vtkVector3d focus(view->GetActiveCamera()->GetFocalPoint());
  const double halfHeight = view->GetActiveCamera()->GetParallelScale();
  const vtkVector3d middle = MiddleOf(this->Display, view);
  const MapFrame map(this->Display, view);
  const double rise = middle.Dot(map.up) - focus.Dot(map.up);
  Take(Oblique(map, Moved(focus, rise, map.up), halfHeight), view,
       vtkPVRenderView::INTERACTION_MODE_3D);
}
