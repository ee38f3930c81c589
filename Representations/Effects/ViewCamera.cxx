#include "Representations/Effects/ViewCamera.h"

#include <vtkMatrix4x4.h>
#include <vtkOpenGLCamera.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>

namespace hillshade {

ViewCamera::ViewCamera(vtkRenderer* renderer, vtkMatrix4x4* toWorld) {
  vtkMatrix4x4* transposedToView = nullptr;
  vtkMatrix3x3* normals = nullptr;
  vtkMatrix4x4* viewToClip = nullptr;
  vtkMatrix4x4* transposedToClip = nullptr;
  auto* camera = vtkOpenGLCamera::SafeDownCast(renderer->GetActiveCamera());
  camera->GetKeyMatrices(renderer, transposedToView, normals, viewToClip, transposedToClip);
  vtkMatrix4x4::Transpose(transposedToView->GetData(), toView.data());
  vtkMatrix4x4::Transpose(transposedToClip->GetData(), projection.matrix.data());
  int size[2];
  int corner[2];
  renderer->GetTiledSizeAndOrigin(&size[0], &size[1], &corner[0], &corner[1]);
  projection.viewport = {static_cast<double>(size[0]), static_cast<double>(size[1])};
  lens.viewport = projection.viewport;
  vtkMatrix4x4::Transpose(viewToClip->GetData(), lens.matrix.data());

  vtkRenderWindow* window = renderer->GetRenderWindow();
  const double* tile = window->GetTileViewport();
  whole = projection;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const double share = tile[2 + axis] - tile[axis];
    tiles[axis] = 1 / share;
    for (std::size_t column = 0; column < 4; ++column) {
      double& element = whole.matrix[4 * axis + column];
      element = element * share + (tile[axis] + tile[2 + axis] - 1) * whole.matrix[12 + column];
    }
  }
  constexpr double usualDpi = 72;
  pixelsPerDot = window->GetDPI() / usualDpi * std::round(std::max(tiles[0], tiles[1]));
  focalDistance = camera->GetDistance();
  // ParaView asks for several frames a second while the camera moves.
  isMoving = window->GetDesiredUpdateRate() > 1;

  Matrix4 step{};
  vtkMatrix4x4::DeepCopy(step.data(), toWorld);
  *this = After(step);
}

ViewCamera ViewCamera::After(const Matrix4& step) const {
  ViewCamera after = *this;
  for (Matrix4* matrix : {&after.projection.matrix, &after.whole.matrix, &after.toView}) {
    vtkMatrix4x4::Multiply4x4(matrix->data(), step.data(), matrix->data());
  }
  return after;
}

Point2 ViewCamera::Dots() const {
  return {tiles[0] * whole.viewport[0] / pixelsPerDot, tiles[1] * whole.viewport[1] / pixelsPerDot};
}

} // namespace hillshade
