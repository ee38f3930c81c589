#include "vtkSMShadedRelief.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Clouds/LitLidar.h"
#include "Plugin/Proxies/Colors/Legend.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/Display/ReadyLooks.h"
#include "Plugin/Proxies/View/CameraReset.h"
#include "Plugin/Proxies/View/GlobeCamera.h"
#include "Plugin/Proxies/View/MapFrame.h"
#include "Plugin/Proxies/View/ViewFrames.h"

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
  vtkSMRenderViewProxy::SafeDownCast(view)->SynchronizeCameraProperties();
  const UndoableCameraMove move(view);
  const UnrecordedChanges unrecorded;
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

vtkVector3d MiddleOf(const std::array<Interval, 3>& box) {
  return {box[0].Middle(), box[1].Middle(), box[2].Middle()};
}

/// A section needs its axes to be read. A map does without those that a section was given.
void LabelAxes(const MapAxes& axes, vtkSMProxy* view) {
  constexpr const char* labelled = "Hillshade.LabelsASection";
  vtkSMProxy* grid = vtkSMPropertyHelper(view, "AxesGrid").GetAsProxy();
  if (!axes.IsSection() && !grid->HasAnnotation(labelled)) {
    return;
  }
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", grid);
  vtkSMPropertyHelper(grid, "Visibility").Set(axes.IsSection() ? 1 : 0);
  for (int axis = 0; axis < 3; ++axis) {
    vtkSMProperty* title = grid->GetProperty(("XYZ"[axis] + std::string("Title")).c_str());
    title->ResetToXMLDefaults();
    if (!axes.titles[axis].empty()) {
      vtkSMPropertyHelper(title).Set(axes.titles[axis].c_str());
    }
  }
  grid->SetAnnotation(labelled, axes.IsSection() ? "1" : nullptr);
  grid->UpdateVTKObjects();
}

/// It would lie on a corner of the map.
void HideTriad(vtkSMProxy* view) {
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", view);
  vtkSMPropertyHelper(view, "OrientationAxesVisibility").Set(0);
  view->UpdateVTKObjects();
}

void TurnDepthDownward(vtkSMProxy* display) {
  vtkSMProperty* downward = DepthDownOf(display);
  vtkSMProxy* owner = downward->GetParent()->GetTrueParentProxy();
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", owner);
  vtkSMPropertyHelper(downward).Set(1);
  owner->UpdateVTKObjects();
}

void Aim(vtkSMProxy* display, vtkSMRenderViewProxy* view, bool hasLegend) {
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
  if (axes.radii[0] > 0) {
    const GlobeShot shot = ShotOfGlobe(display, axes, box, aspect * freeShare);
    const vtkVector3d focus(shot.focus.data());
    Take(axes.region != Point3{} ? Oblique(map, focus, shot.halfHeight)
                                 : Shot{focus, vtkVector3d(shot.toCamera.data()),
                                        vtkVector3d(shot.top.data()), shot.halfHeight},
         view, vtkPVRenderView::INTERACTION_MODE_3D);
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

void vtkSMShadedRelief::ApplyLook() {
  vtkSMProxy* shader =
      this->Display && IsHillshadeDisplay(this->Display) ? ShaderOf(this->Display) : nullptr;
  if (this->Look >= static_cast<int>(ReadyLooks().size()) ||
      (this->Look >= 0 && !(shader && ShadingProperty(shader, "Style")))) {
    vtkErrorMacro("A look needs its name, and a Hillshade display that is Live or has its filter.");
  } else if (this->Look >= 0) {
    TakeLook(ReadyLooks()[this->Look], shader);
  } else if (this->Look == -1 && shader && !AxesOf(this->Display, this->View).IsSection()) {
    SuggestLook(this->Display);
  }
}

void vtkSMShadedRelief::Apply() {
  this->Display = LightLidar(this->Display, this->View);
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
  this->ApplyLook();
  const MapAxes axes = AxesOf(display, view);
  if (axes.IsSection() && axes.zIsDepth) {
    TurnDepthDownward(display);
  }
  LabelAxes(axes, view);
  HideTriad(view);
  const bool hasLegend = MapsAnArray(display);
  if (hasLegend) {
    ShowLegend(display, view);
  }
  Aim(display, view, hasLegend);
}

void vtkSMShadedRelief::RevealRelief() {
  auto* view = vtkSMRenderViewProxy::SafeDownCast(this->View);
  if (!view || !this->Display) {
    return;
  }
  // A globe is somewhere else than its map. These axes are still those of the last frame.
  const bool wasGlobe = AxesOf(this->Display).radii[0] > 0;
  if (wasGlobe != (AxesOf(this->Display, view).radii[0] > 0)) {
    Aim(this->Display, view, MapsAnArray(this->Display));
    return;
  }
  if (!IsRelief(this->Display) || vtkSMPropertyHelper(view, "InteractionMode").GetAsInt() !=
                                      vtkPVRenderView::INTERACTION_MODE_2D) {
    return;
  }
  const vtkVector3d focus(view->GetActiveCamera()->GetFocalPoint());
  const double halfHeight = view->GetActiveCamera()->GetParallelScale();
  view->Update();
  const auto box = DrawnBounds(view, this->Display);
  const vtkVector3d middle = box[0].Empty() ? focus : MiddleOf(box);
  const MapFrame map(this->Display, view);
  const double rise = middle.Dot(map.up) - focus.Dot(map.up);
  Take(Oblique(map, Moved(focus, rise, map.up), halfHeight), view,
       vtkPVRenderView::INTERACTION_MODE_3D);
}
