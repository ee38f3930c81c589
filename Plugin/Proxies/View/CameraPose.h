#pragma once

#include "Core/Grid/Grid.h"

class vtkCamera;
class vtkSMProxy;

namespace hillshade {

/// Where a camera stands, what it looks at, and how much it takes in.
struct CameraPose {
  static CameraPose Of(vtkCamera* camera);
  void ApplyTo(vtkCamera* camera) const;

  /// Moves the camera without turning it, until it looks at `point`.
  void SlideTo(const Point3& point);

  Point3 position{};
  Point3 focus{};
  Point3 up{};
  double viewAngle = 30;
  double parallelScale = 1;
};

/// ParaView keeps the camera out of its undo stack. While this lives, what happens to a render
/// view's camera becomes part of the undo step that is being recorded, if any.
class UndoableCameraMove {
public:
  explicit UndoableCameraMove(vtkSMProxy* renderView);
  UndoableCameraMove(const UndoableCameraMove&) = delete;
  UndoableCameraMove& operator=(const UndoableCameraMove&) = delete;
  ~UndoableCameraMove();

private:
  class Element;
  Element* element;
};

/// While this lives, changes to proxies stay out of the undo stack.
class UnrecordedChanges {
public:
  UnrecordedChanges();
  UnrecordedChanges(const UnrecordedChanges&) = delete;
  UnrecordedChanges& operator=(const UnrecordedChanges&) = delete;
  ~UnrecordedChanges();

private:
  bool wasIgnoring = false;
};

} // namespace hillshade
