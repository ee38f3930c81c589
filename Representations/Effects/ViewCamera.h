#pragma once

#include "Core/Lod/Projection.h"

class vtkMatrix4x4;
class vtkRenderer;

namespace hillshade {

using Matrix4 = std::array<double, 16>;

/// The camera of the frame that is being drawn. Its matrices are row-major.
struct ViewCamera {
  /// From the coordinates that `toWorld` starts from.
  ViewCamera(vtkRenderer* renderer, vtkMatrix4x4* toWorld);

  /// The same camera, from coordinates that `step` takes to the present ones.
  ViewCamera After(const Matrix4& step) const;
  /// The size of the whole picture in dots.
  Point2 Dots() const;

  /// Of this frame, which is one tile of a magnified screenshot.
  Projection projection;
  /// Of all its tiles together, with the viewport of one.
  Projection whole;
  Matrix4 toView{};
  /// From the view's coordinates, whatever the others start from.
  Projection lens;
  /// The tiles along x and y.
  Point2 tiles{};
  /// A dot is a pixel that grows with the view's text.
  double pixelsPerDot = 1;
  /// At the focal point, in the view's coordinates.
  double focalDistance = 1;
  /// Whether the user is moving it; a still frame follows.
  bool isMoving = false;
};

} // namespace hillshade
