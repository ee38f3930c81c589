#pragma once

#include "Plugin/Proxies/View/CameraPose.h"

namespace hillshade {

/// Scales all that a render view shows along x, y and z, through its camera's model transform.
///
/// The scaling is about the focal point. So the focal point is always a place in the data, and the
/// view stays on that place when the scale changes. VTK's own camera moves know nothing of this:
/// they work in the scaled space, and Rebase turns their result into data coordinates.
class ViewScale {
public:
  explicit ViewScale(vtkCamera* viewCamera) : camera(viewCamera) {}

  const Point3& Factors() const { return factors; }
  bool IsUniform() const { return factors == Point3{1, 1, 1}; }

  /// Before each frame, since the focal point may have moved.
  void Set(const Point3& wanted);

  /// From data coordinates to those that the camera moves in.
  Point3 Scaled(const Point3& point) const;

  /// Takes the transform off the camera until the next Rebase or Set, so that VTK's conversions
  /// between the screen and the world give the coordinates that the camera moves in.
  void Suspend();

  /// After VTK has moved the camera in the scaled space.
  void Rebase();

private:
  void SetTransform(const Point3& scale);

  vtkCamera* camera;
  Point3 factors = {1, 1, 1};
  Point3 pivot{};
  bool suspended = false;
};

} // namespace hillshade
