#include "Plugin/Proxies/View/ScaledDisplayMigration.h"

#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/View/CameraPose.h"

#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>

namespace hillshade {
namespace {

/// x over y, if that is `aspect` as users would have typed it; otherwise 1.
double RatioLike(vtkSMProxy* proxy, const char* property, double aspect) {
  const auto scale = vtkSMPropertyHelper(proxy, property, true).GetDoubleArray();
  const double ratio = scale.size() == 3 ? scale[0] / scale[1] : 1;
  return std::abs(ratio - aspect) < std::min(0.006, (1 - aspect) / 2) ? ratio : 1;
}

void DivideX(vtkSMProxy* proxy, const char* property, double divisor) {
  if (divisor != 1 && proxy->GetProperty(property)) {
    vtkSMPropertyHelper values(proxy, property);
    values.Set(0, values.GetAsDouble(0) / divisor);
    proxy->UpdateVTKObjects();
  }
}

} // namespace

double AspectInScale(vtkSMProxy* display, vtkSMRenderViewProxy* view) {
  const vtkSMPropertyHelper scale(display, "Scale");
  if (scale.GetAsDouble(0) == scale.GetAsDouble(1)) {
    return 1;
  }
  const MapAxes axes = AxesOf(display, view);
  return axes.IsSection() ? 1 : RatioLike(display, "Scale", axes.ViewScale()[0]);
}

void UnscaleDisplays(vtkSMRenderViewProxy* view, double aspect) {
  for (vtkSMProxy* display : DisplaysIn(view)) {
    const double ratio = RatioLike(display, "Scale", aspect);
    DivideX(display, "Scale", ratio);
    DivideX(display, TranslationName(display), ratio);
  }
  if (vtkSMProxy* grid = vtkSMPropertyHelper(view, "AxesGrid").GetAsProxy()) {
    DivideX(grid, "DataScale", RatioLike(grid, "DataScale", aspect));
  }
}

void UnscaleCamera(vtkSMRenderViewProxy* view, double aspect) {
  CameraPose pose = CameraPose::Of(view->GetActiveCamera());
  pose.SlideTo({pose.focus[0] / aspect, pose.focus[1], pose.focus[2]});
  pose.ApplyTo(view->GetActiveCamera());
  view->SynchronizeCameraProperties();
  DivideX(view, "CenterOfRotation", aspect);
}

} // namespace hillshade
