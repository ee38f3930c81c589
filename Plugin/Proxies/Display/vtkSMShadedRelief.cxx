#include "vtkSMShadedRelief.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Clouds/LitLidar.h"
#include "Plugin/Proxies/Colors/Legend.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/Display/ReadyLooks.h"
#include "Plugin/Proxies/View/MapFrame.h"
#include "Plugin/Proxies/View/Shots.h"

#include <vtkObjectFactory.h>
#include <vtkPVRenderView.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMTrace.h>

using namespace hillshade;

namespace {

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
  AimAtMap(display, view, hasLegend);
}

void vtkSMShadedRelief::RevealRelief() {
  auto* view = vtkSMRenderViewProxy::SafeDownCast(this->View);
  if (!view || !this->Display) {
    return;
  }
  // A globe is somewhere else than its map. These axes are still those of the last frame.
  const bool wasGlobe = AxesOf(this->Display).radii[0] > 0;
  if (wasGlobe != (AxesOf(this->Display, view).radii[0] > 0)) {
    AimAtMap(this->Display, view, MapsAnArray(this->Display));
    return;
  }
  if (!IsRelief(this->Display) || vtkSMPropertyHelper(view, "InteractionMode").GetAsInt() !=
                                      vtkPVRenderView::INTERACTION_MODE_2D) {
    return;
  }
  TiltView(this->Display, view);
}
