#include "Plugin/Proxies/View/CameraLight.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Clouds/PointCloudViews.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/View/CameraPose.h"
#include "Plugin/Proxies/View/MapFrame.h"

#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMTrace.h>

namespace hillshade {
namespace {

constexpr const char* Follows = "HillshadeFollowCamera";

bool FollowsCamera(vtkSMProxy* display) {
  return display->GetProperty(Follows) && vtkSMPropertyHelper(display, Follows).GetAsInt() != 0;
}

} // namespace

SkyDome SkyDomeOf(vtkSMProxy* display, vtkSMProxy* view) {
  const MapFrame map(display, view);
  const clouds::Eye eye = EyeOf(vtkSMRenderViewProxy::SafeDownCast(view));
  const auto onMap = [&](const Point3& direction) -> Point3 {
    const vtkVector3d axis(direction.data());
    return {axis.Dot(map.east), axis.Dot(map.north), axis.Dot(map.up)};
  };
  return {onMap(eye.right), onMap(eye.up)};
}

void FollowCamera(vtkSMProxy* display, vtkSMProxy* view) {
  vtkSMProxy* shader = FollowsCamera(display) ? ShaderOf(display) : nullptr;
  if (!shader || !vtkSMRenderViewProxy::SafeDownCast(view)) {
    return;
  }
  // Rounded, so that panning and zooming do not shade again.
  const double azimuth = std::round(10 * SkyDomeOf(display, view).UpperLeftAzimuth()) / 10;
  // ParaView keeps the camera's moves out of the undo stack, and this is part of one.
  const UnrecordedChanges unrecorded;
  vtkSMPropertyHelper(ShadingProperty(shader, "SunAzimuth")).Set(azimuth < 360 ? azimuth : 0);
  shader->UpdateVTKObjects();
}

void StopFollowingCamera(vtkSMProxy* shader) {
  for (vtkSMProxy* display : ProxiesIn(shader->GetSessionProxyManager(), "representations")) {
    if (FollowsCamera(display) && ShaderOf(display) == shader) {
      SM_SCOPED_TRACE(PropertiesModified).arg("proxy", display);
      vtkSMPropertyHelper(display, Follows).Set(0);
      display->UpdateVTKObjects();
    }
  }
}

} // namespace hillshade
