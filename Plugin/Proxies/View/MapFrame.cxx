#include "Plugin/Proxies/View/MapFrame.h"

#include "Core/Mesh/Mesh.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkCamera.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkTransform.h>

namespace hillshade {
namespace {

/// What the display's own transform does to directions.
vtkSmartPointer<vtkTransform> TurnAndScaleOf(vtkSMProxy* display) {
  const auto degrees = vtkSMPropertyHelper(display, "Orientation").GetDoubleArray();
  auto transform = vtkSmartPointer<vtkTransform>::New();
  transform->RotateZ(degrees[2]);
  transform->RotateX(degrees[0]);
  transform->RotateY(degrees[1]);
  transform->Scale(vtkSMPropertyHelper(display, "Scale").GetDoubleArray().data());
  return transform;
}

} // namespace

vtkSMProperty* DepthDownOf(vtkSMProxy* display) {
  vtkSMProxy* shader = ShaderOf(display);
  vtkSMProperty* shaders = shader ? ShadingProperty(shader, "DepthDown") : nullptr;
  return shaders ? shaders : ShadingProperty(display, "DepthDown");
}

MapFrame::MapFrame(vtkSMProxy* display, vtkSMProxy* view) {
  const MapAxes axes = AxesOf(display);
  const auto transform = TurnAndScaleOf(display);
  const auto direction = [&](int axis, double sign = 1) {
    vtkVector3d step(0.0);
    step[axis] = sign;
    transform->TransformVector(step.GetData(), step.GetData());
    return step.Normalized();
  };
  if (axes.globe) {
    vtkSMRenderViewProxy::SafeDownCast(view)->GetActiveCamera()->GetViewPlaneNormal(up.GetData());
    east = direction(2).Cross(up);
    if (east.Normalize() == 0) {
      east = direction(0); // above a pole
    }
    north = up.Cross(east);
    return;
  }
  MeshFrame frame;
  frame.upAxis = axes.upAxis;
  const bool downward = axes.IsSection() && vtkSMPropertyHelper(DepthDownOf(display)).GetAsInt();
  east = direction(frame.EastAxis());
  north = direction(frame.NorthAxis(), downward ? -1 : 1);
  up = east.Cross(north);
}

} // namespace hillshade
