#include "Plugin/Proxies/View/MapFrame.h"

#include "Core/Mesh/Mesh.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkTransform.h>

namespace hillshade {

vtkSmartPointer<vtkTransform> TransformOf(vtkSMProxy* display) {
  // Some kinds of display lack these.
  const auto triple = [&](const char* name, double otherwise) {
    std::vector<double> values = vtkSMPropertyHelper(display, name, true).GetDoubleArray();
    values.resize(3, otherwise);
    return values;
  };
  const vtkNew<vtkActor> actor;
  actor->SetPosition(triple(TranslationName(display), 0).data());
  actor->SetOrigin(triple("Origin", 0).data());
  actor->SetOrientation(triple("Orientation", 0).data());
  actor->SetScale(triple("Scale", 1).data());
  auto transform = vtkSmartPointer<vtkTransform>::New();
  transform->SetMatrix(actor->GetMatrix());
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
