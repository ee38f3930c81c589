#include "Bridge/Furniture/ShownMap.h"

#include "Core/Geo/MapProjection.h"

#include <vtkCamera.h>
#include <vtkMatrix4x4.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>

namespace hillshade {

std::optional<ViewedMap> ShownMap::SeenIn(vtkRenderer* renderer) const {
  if (!axes.IsKnown() || axes.IsSection() || (axes.globe && axes.radii[0] == 0)) {
    return std::nullopt;
  }
  Ground ground;
  ground.coordinates = axes.geographic ? Coordinates::Geographic : Coordinates::Cartesian;
  ground.metersPerUnit = axes.metersPerUnit;
  ground.Locate(MapProjection::Of(axes.crs), axes.map, false);
  ground.ellipsoid = ground.projection ? ground.projection->ellipsoid : axes.ellipsoid;

  vtkCamera* camera = renderer->GetActiveCamera();
  std::array<double, 16> toClip{};
  vtkMatrix4x4::Multiply4x4(
      camera->GetCompositeProjectionTransformMatrix(renderer->GetTiledAspectRatio(), -1, 1)
          ->GetData(),
      toWorld.data(), toClip.data());
  // A large screenshot narrows the camera to one tile after another.
  vtkRenderWindow* window = renderer->GetRenderWindow();
  const double* tile = window->GetTileViewport();
  for (std::size_t axis = 0; axis < 2; ++axis) {
    for (std::size_t column = 0; column < 4; ++column) {
      double& element = toClip[4 * axis + column];
      element = element * (tile[2 + axis] - tile[axis]) +
                toClip[12 + column] * (tile[2 + axis] + tile[axis] - 1);
    }
  }

  // Relief is measured at the height that the camera looks at.
  double focus[] = {0, 0, 0, 1};
  double toData[16];
  camera->GetFocalPoint(focus);
  vtkMatrix4x4::Invert(toWorld.data(), toData);
  vtkMatrix4x4::MultiplyPoint(toData, focus, focus);
  using Form = ViewedMap::Form;
  return ViewedMap(
      ground,
      axes.globe ? Form::Globe
      : isLifted ? Form::Relief
                 : Form::Flat,
      isLifted ? focus[2] : level, toClip,
      {static_cast<double>(window->GetSize()[0]), static_cast<double>(window->GetSize()[1])});
}

} // namespace hillshade
