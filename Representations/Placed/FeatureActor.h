#pragma once

#include <vtkOpenGLActor.h>
#include <vtkPolyDataMapper.h>

namespace hillshade {

/// Draws features of one kind so that the ground under them never hides them, whatever its level of
/// detail, while a hill in front does. Sizes are in pixels of the view, and grow with a screenshot.
class FeatureActor : public vtkOpenGLActor {
public:
  /// In the order in which they cover each other.
  enum class Kind { Areas, Lines, Markers };
  static vtkSmartPointer<FeatureActor> Of(Kind kind);

  void Render(vtkRenderer* renderer, vtkMapper* mapper) override;

  /// The width of lines or markers.
  double size = 0;
  /// 0 circle, 1 triangle, 2 square.
  int marker = 0;
  /// How far the ground may rise above the features between their vertices, in the world.
  double slack = 0;
  /// Whether they are to win against the ground at all.
  bool liesOnGround = true;

private:
  explicit FeatureActor(Kind drawn) : kind(drawn) {}

  Kind kind;
};

} // namespace hillshade
