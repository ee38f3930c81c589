#include "Plugin/Proxies/MapFrame.h"

#include "Core/Mesh.h"
#include "Plugin/Proxies/Controls.h"

#include <vtkCamera.h>
#include <vtkPVDataInformation.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkTransform.h>

namespace hillshade {
namespace {

/// The axis that a cube's layers are stacked along, or that flat data has no extent along.
int UpAxisOf(vtkSMProxy* display, const double bounds[6]) {
  if (LayerChooserOf(display) == display) {
    return vtkSMPropertyHelper(display, "HillshadeAxis").GetAsInt();
  }
  for (const std::size_t axis : {2, 1, 0}) {
    if (bounds[2 * axis] == bounds[2 * axis + 1]) {
      return static_cast<int>(axis);
    }
  }
  return 2;
}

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

MapFrame::MapFrame(vtkSMProxy* display, vtkSMProxy* view) {
  const char* inUse = vtkSMPropertyHelper(display, "HillshadeInUse").GetAsString();
  globe = inUse && std::string_view(inUse).find("Geocentric") != std::string_view::npos;
  const auto transform = TurnAndScaleOf(display);
  double bounds[6];
  DataOf(display)->GetBounds(bounds);
  const auto direction = [&](std::size_t axis, double& length) {
    vtkVector3d step(0.0);
    step[static_cast<int>(axis)] = 1;
    transform->TransformVector(step.GetData(), step.GetData());
    length = step.Normalize() * (bounds[2 * axis + 1] - bounds[2 * axis]);
    return step;
  };
  if (globe) {
    vtkSMRenderViewProxy::SafeDownCast(view)->GetActiveCamera()->GetViewPlaneNormal(up.GetData());
    east = direction(2, height).Cross(up);
    if (east.Normalize() == 0) {
      east = direction(0, width); // above a pole
    }
    north = up.Cross(east);
    width = height;
    return;
  }
  MeshFrame axes;
  axes.upAxis = UpAxisOf(display, bounds);
  east = direction(axes.EastAxis(), width);
  north = direction(axes.NorthAxis(), height);
  up = east.Cross(north);
}

} // namespace hillshade
