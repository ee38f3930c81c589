#include "Plugin/Proxies/View/ViewFrames.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/View/CameraLight.h"
#include "Plugin/Proxies/View/CameraReset.h"
#include "Plugin/Proxies/View/MapFrame.h"
#include "Plugin/Proxies/View/Navigation.h"
#include "Plugin/Proxies/View/ScaledDisplayMigration.h"
#include "vtkHillshadePickingHelper.h"

#include <vtkCamera.h>
#include <vtkCommand.h>
#include <vtkPVRenderView.h>
#include <vtkRenderer.h>
#include <vtkSMCameraLink.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkTextActor.h>
#include <vtkTextProperty.h>
#include <vtkWeakPointer.h>

#include <map>
#include <set>

namespace hillshade {
namespace {

/// A view and those whose cameras are linked to its own, which must agree with it.
std::set<vtkSMProxy*> LinkedViews(vtkSMProxy* view) {
  vtkSMSessionProxyManager* manager = view->GetSessionProxyManager();
  std::set<vtkSMProxy*> views = {view};
  for (std::size_t known = 0; known < views.size();) {
    known = views.size();
    for (int index = 0; index < manager->GetNumberOfLinks(); ++index) {
      auto* link =
          vtkSMCameraLink::SafeDownCast(manager->GetRegisteredLink(manager->GetLinkName(index)));
      std::vector<vtkSMProxy*> ends;
      for (unsigned end = 0; link && end < link->GetNumberOfLinkedObjects(); ++end) {
        ends.push_back(link->GetLinkedProxy(static_cast<int>(end)));
      }
      if (std::any_of(ends.begin(), ends.end(), [&](auto* end) { return views.count(end) > 0; })) {
        views.insert(ends.begin(), ends.end());
      }
    }
  }
  return views;
}

/// A hidden map still counts while something made from it is on show, as after applying Contour.
std::vector<vtkSMProxy*> CorrectedDisplaysIn(vtkSMProxy* view) {
  const std::vector<vtkSMProxy*> displays = DisplaysIn(view);
  std::vector<vtkSMProxy*> corrected;
  std::copy_if(displays.begin(), displays.end(), std::back_inserter(corrected), [&](auto* map) {
    return IsHillshadeDisplay(map) &&
           vtkSMPropertyHelper(map, "HillshadeCorrectAspect").GetAsInt() != 0 &&
           std::any_of(displays.begin(), displays.end(), [&](vtkSMProxy* other) {
             return IsVisible(other) && DependsOn(InputOf(other), InputOf(map));
           });
  });
  return corrected;
}

double DistanceTo(const MapAxes& axes, const double point[3]) {
  const auto along = [&](int axis, double at) {
    return at - std::clamp(at, axes.map[axis].low, axes.map[axis].high);
  };
  return std::hypot(along(0, point[0]), along(1, point[1]));
}

class ViewFrame : public vtkCommand {
public:
  explicit ViewFrame(vtkSMRenderViewProxy* watched)
      : view(watched), scale(view->GetActiveCamera()), navigation(view, scale) {
    view->AddObserver(StartEvent, this, -1);      // after the displays have made their last edits
    view->AddObserver(ResetCameraEvent, this, 1); // before the GUI takes its centre of rotation
  }

  void Execute(vtkObject*, unsigned long event, void*) override {
    if (event == ResetCameraEvent) {
      OnCameraReset();
    } else {
      Refresh();
      for (vtkSMProxy* display : DisplaysIn(view)) {
        if (IsHillshadeDisplay(display) && IsVisible(display)) {
          FollowCamera(display, view);
        }
      }
    }
  }

  const Point3& Factors() const { return scale.Factors(); }

  /// Returns whether the displays had to be migrated.
  bool Refresh() {
    scale.Set(scale.Factors()); // in case the mouse is moving the camera
    const bool migrated = Migrate();
    std::vector<vtkSMProxy*> displays;
    for (vtkSMProxy* linked : LinkedViews(view)) {
      for (vtkSMProxy* display : CorrectedDisplaysIn(linked)) {
        if (AxesOf(display, linked).IsKnown()) {
          displays.push_back(display);
        }
      }
    }
    scale.Set(ScaleFor(displays));
    ShowExaggeration();
    const auto globe = WholeGlobe();
    navigation.Follow(VerticalOfRelief(), globe);
    KeepGroundInView(globe);
    return migrated;
  }

  /// Returns whether any display had the correction in its Scale.
  bool Migrate() {
    bool migrated = false;
    for (vtkSMProxy* display : CorrectedDisplaysIn(view)) {
      const double aspect = AspectInScale(display, view);
      if (aspect != 1) {
        const UnrecordedChanges unrecorded;
        if (!migrated && seen.count(display->GetGlobalID()) == 0) {
          UnscaleCamera(view, aspect);
        }
        UnscaleDisplays(view, aspect);
        migrated = true;
      }
    }
    // The camera has been the user's since, even if these were hidden.
    for (vtkSMProxy* display : DisplaysIn(view)) {
      if (vtkSMPropertyHelper(display, "HillshadeCorrectAspect", true).GetAsInt() != 0) {
        seen.insert(display->GetGlobalID());
      }
    }
    return migrated;
  }

private:
  /// The aspect is that of all the lon/lat maps together, unless a projected one is nearer.
  Point3 ScaleFor(const std::vector<vtkSMProxy*>& displays) const {
    Point3 factors = {1, 1, 1};
    MapAxes degrees;
    degrees.geographic = true;
    double nearest = Infinity;
    bool inDegrees = false;
    for (vtkSMProxy* display : displays) {
      const MapAxes axes = AxesOf(display);
      if (axes.radii[0] > 0) {
        return {1, 1, 1};
      }
      if (axes.IsSection()) {
        factors = axes.ViewScale(
            vtkSMPropertyHelper(display, "HillshadeSectionExaggeration").GetAsDouble());
        continue;
      }
      if (axes.geographic) {
        degrees.map[0].Include(axes.map[0]);
        degrees.map[1].Include(axes.map[1]);
      }
      const double distance = DistanceTo(axes, view->GetActiveCamera()->GetFocalPoint());
      inDegrees = distance < nearest ? axes.geographic : inDegrees;
      nearest = std::min(nearest, distance);
    }
    factors[0] = inDegrees ? degrees.ViewScale()[0] : factors[0];
    return factors;
  }

  void OnCameraReset() {
    const std::vector<vtkSMProxy*> displays = DisplaysIn(view);
    if (scale.IsUniform() && std::none_of(displays.begin(), displays.end(), IsHillshadeDisplay)) {
      return;
    }
    // A reset updates the server alone. Until the proxies catch up, they pass on no edit, such as
    // the next frame's new fit of a colour map.
    view->Update();
    if (scale.IsUniform() && CorrectedDisplaysIn(view).empty()) {
      return;
    }
    const CameraReset reset(view);
    scale.Rebase();
    if (!Refresh()) {
      reset.Repeat(scale);
    }
    view->SynchronizeCameraProperties();
  }

  std::optional<Point3> VerticalOfRelief() const {
    for (vtkSMProxy* display : DisplaysIn(view)) {
      if (IsHillshadeDisplay(display) && IsVisible(display) && IsRelief(display)) {
        vtkHillshadePickingHelper::Install(view->GetSessionProxyManager());
        if (const MapAxes axes = AxesOf(display, view);
            axes.globe ? axes.region != Point3{} : !axes.IsSection()) {
          const MapFrame map(display, view);
          return Point3{map.up[0], map.up[1], map.up[2]};
        }
      }
    }
    return std::nullopt;
  }

  std::optional<GlobeCamera> WholeGlobe() const {
    for (vtkSMProxy* display : DisplaysIn(view)) {
      if (IsHillshadeDisplay(display) && IsVisible(display) && IsRelief(display)) {
        if (const MapAxes axes = AxesOf(display, view);
            axes.radii[0] > 0 && axes.region == Point3{}) {
          return GlobeCamera(view->GetActiveCamera(), display, axes.radii);
        }
      }
    }
    return std::nullopt;
  }

  /// VTK clips all that is nearer than a share of the farthest point, which on Earth is 13 km.
  void KeepGroundInView(const std::optional<GlobeCamera>& globe) {
    const auto usual = std::exchange(usualNearShare, std::nullopt);
    if (globe) {
      usualNearShare = usual.value_or(view->GetRenderer()->GetNearClippingPlaneTolerance());
    }
    // Its two renderers share the camera.
    auto* both = vtkPVRenderView::SafeDownCast(view->GetClientSideObject());
    for (vtkRenderer* renderer : {both->GetRenderer(), both->GetNonCompositedRenderer()}) {
      if (globe || usual) {
        renderer->SetNearClippingPlaneTolerance(globe ? globe->NearShare() : *usual);
      }
    }
  }

  /// A section that is drawn out of proportion says so in the picture.
  void ShowExaggeration() {
    std::string text;
    for (vtkSMProxy* display : CorrectedDisplaysIn(view)) {
      const MapAxes axes = AxesOf(display);
      text = axes.IsSection() ? axes.DescribeExaggeration(scale.Factors()) : text;
    }
    if (!caption && !text.empty()) {
      caption = vtkSmartPointer<vtkTextActor>::New();
      caption->GetPositionCoordinate()->SetCoordinateSystemToNormalizedViewport();
      caption->SetPosition(0.015, 0.98);
      caption->GetTextProperty()->SetVerticalJustificationToTop();
      caption->GetTextProperty()->SetFontSize(14);
      vtkPVRenderView::SafeDownCast(view->GetClientSideObject())
          ->GetNonCompositedRenderer()
          ->AddViewProp(caption);
    }
    if (caption) {
      caption->SetInput(text.c_str());
      caption->SetVisibility(text.empty() ? 0 : 1);
      vtkSMProxy* grid = vtkSMPropertyHelper(view, "AxesGrid").GetAsProxy();
      caption->GetTextProperty()->SetColor(
          vtkSMPropertyHelper(grid, "ZTitleColor").GetDoubleArray().data());
    }
  }

  vtkSMRenderViewProxy* view;
  ViewScale scale;
  Navigation navigation;
  std::set<vtkTypeUInt32> seen;
  std::optional<double> usualNearShare;
  vtkSmartPointer<vtkTextActor> caption;
};

/// The views keep their frames.
std::map<vtkSMProxy*, std::pair<vtkWeakPointer<vtkSMProxy>, ViewFrame*>> frames;

ViewFrame* FrameOf(vtkSMProxy* proxy) {
  auto* view = vtkSMRenderViewProxy::SafeDownCast(proxy);
  if (!view) {
    return nullptr;
  }
  auto& [alive, frame] = frames[view];
  if (!alive) {
    alive = view;
    frame = vtk::TakeSmartPointer(new ViewFrame(view));
  }
  return frame;
}

} // namespace

void WatchViews() {
  OnEachProxy("views", [](vtkSMProxy* view) { FrameOf(view); });
  // A script may place the camera of a state before its first frame.
  OnStateLoaded([](vtkSMSessionProxyManager* manager) {
    for (vtkSMProxy* view : ProxiesIn(manager, "views")) {
      if (FrameOf(view)) {
        FrameOf(view)->Migrate();
      }
    }
  });
}

Point3 ScaleOfView(vtkSMProxy* view) {
  FrameOf(view)->Refresh();
  return FrameOf(view)->Factors();
}

} // namespace hillshade
