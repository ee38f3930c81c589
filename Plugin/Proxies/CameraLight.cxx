#include "Plugin/Proxies/CameraLight.h"

#include "Plugin/Proxies/Controls.h"
#include "Plugin/Proxies/MapFrame.h"

#include <vtkCamera.h>
#include <vtkMatrix4x4.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyIterator.h>
#include <vtkSMProxyManager.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMTrace.h>
#include <vtkSMUndoStackBuilder.h>

namespace hillshade {
namespace {

constexpr const char* Follows = "HillshadeFollowCamera";

bool FollowsCamera(vtkSMProxy* display) {
  return display->GetProperty(Follows) && vtkSMPropertyHelper(display, Follows).GetAsInt() != 0;
}

} // namespace

SkyDome SkyDomeOf(vtkSMProxy* display, vtkSMProxy* view) {
  const MapFrame map(display, view);
  vtkMatrix4x4* toScreen =
      vtkSMRenderViewProxy::SafeDownCast(view)->GetActiveCamera()->GetViewTransformMatrix();
  const auto onMap = [&](int row) -> Point3 {
    const vtkVector3d axis(toScreen->Element[row]);
    return {axis.Dot(map.east), axis.Dot(map.north), axis.Dot(map.up)};
  };
  return {onMap(0), onMap(1)};
}

void FollowCamera(vtkSMProxy* display, vtkSMProxy* view) {
  vtkSMProxy* shader = FollowsCamera(display) ? ShaderOf(display) : nullptr;
  if (!shader || !vtkSMRenderViewProxy::SafeDownCast(view)) {
    return;
  }
  // Rounded, so that panning and zooming do not shade again.
  const double azimuth = std::round(10 * SkyDomeOf(display, view).UpperLeftAzimuth()) / 10;
  // ParaView keeps the camera's moves out of the undo stack, and this is part of one.
  vtkSMUndoStackBuilder* undo = vtkSMProxyManager::GetProxyManager()->GetUndoStackBuilder();
  const bool wasIgnoring = undo && undo->GetIgnoreAllChanges();
  if (undo) {
    undo->SetIgnoreAllChanges(true);
  }
  vtkSMPropertyHelper(ShadingProperty(shader, "SunAzimuth")).Set(azimuth < 360 ? azimuth : 0);
  shader->UpdateVTKObjects();
  if (undo) {
    undo->SetIgnoreAllChanges(wasIgnoring);
  }
}

void StopFollowingCamera(vtkSMProxy* shader) {
  const vtkNew<vtkSMProxyIterator> displays;
  displays->SetSessionProxyManager(shader->GetSessionProxyManager());
  displays->SetModeToOneGroup();
  for (displays->Begin("representations"); !displays->IsAtEnd(); displays->Next()) {
    vtkSMProxy* display = displays->GetProxy();
    if (FollowsCamera(display) && ShaderOf(display) == shader) {
      SM_SCOPED_TRACE(PropertiesModified).arg("proxy", display);
      vtkSMPropertyHelper(display, Follows).Set(0);
      display->UpdateVTKObjects();
    }
  }
}

} // namespace hillshade
