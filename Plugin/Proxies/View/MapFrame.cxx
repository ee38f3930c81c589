#include "Plugin/Proxies/View/MapFrame.h"

#include "Core/Mesh/Mesh.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkCamera.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkTransform.h>

namespace hillshade {

vtkSmartPointer<vtkTransform> TransformOf(vtkSMProxy* display) {
  const auto degrees = vtkSMPropertyHelper(display, "Orientation").GetDoubleArray();
  auto transform = vtkSmartPointer<vtkTransform>::New();
  const auto origin = vtkSMPropertyHelper(display, "Origin").GetDoubleArray();
  transform->Translate(
      vtkSMPropertyHelper(display, TranslationName(display)).GetDoubleArray().data());
  transform->Translate(origin.data());
  transform->RotateZ(degrees[2]);
  transform->RotateX(degrees[0]);
  transform->RotateY(degrees[1]);
  transform->Scale(vtkSMPropertyHelper(display, "Scale").GetDoubleArray().data());
  transform->Translate(-origin[0], -origin[1], -origin[2]);
  return transform;
}

vtkSMProperty* DepthDownOf(vtkSMProxy* display) {
  vtkSMProxy* shader = ShaderOf(display);
  vtkSMProperty* shaders = shader ? ShadingProperty(shader, "DepthDown") : nullptr;
  return shaders ? shaders : ShadingProperty(display, "DepthDown");
}

MapFrame::MapFrame(vtkSMProxy* display, vtkSMProxy* view) {
  const MapAxes axes = AxesOf(display);
  const auto transform = TransformOf(display);
  const auto direction = [&](int axis, double sign = 1) {
    vtkVector3d step(0.0);
    step[axis] = sign;
    transform->TransformVector(step.GetData(), step.GetData());
    return step.Normalized();
  };
  if (axes.globe) {
    vtkSMRenderViewProxy::SafeDownCast(view)->GetActiveCamera()->GetViewPlaneNormal(up.GetData());
    if (axes.region != Point3{}) {
      transform->TransformVector(axes.region.data(), up.GetData());
      up.Normalize();
    }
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
