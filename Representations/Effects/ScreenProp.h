#pragma once

#include "Representations/Scene/Drawable.h"

#include <vtkOpenGLQuadHelper.h>

namespace hillshade {

/// A drawable of rectangles that face the screen. It has no bounds, and cannot be picked.
class ScreenProp : public vtkProp3D, public Drawable {
public:
  vtkAbstractTypeMacro(ScreenProp, vtkProp3D);

  vtkProp3D* Prop() override { return this; }
  void SetStyle(const DrawStyle& wanted) override { style = wanted; }
  void SetScene(const std::shared_ptr<const Scene>& wanted) override { scene = wanted; }
  void SetLift(std::optional<double>) override {}
  void SetLooks(const LookOf&) override {}
  void IncludeBounds(vtkBoundingBox&) const override {}

  using vtkProp3D::GetBounds;
  double* GetBounds() override { return nullptr; }
  void ReleaseGraphicsResources(vtkWindow*) override { quad.reset(); }

protected:
  ScreenProp() { PickableOff(); }

  /// `fragment` reads `vec2 at`, which is 0 to 1 across a rectangle. Null if it does not compile.
  vtkShaderProgram* Begin(vtkRenderer* renderer, const char* fragment);
  /// `middle`, and the steps from it to the right and the upper edge, are in device coordinates.
  void Draw(const Point3& middle, const Point2& right, const Point2& up);

  DrawStyle style;
  std::shared_ptr<const Scene> scene;

private:
  std::unique_ptr<vtkOpenGLQuadHelper> quad;
};

} // namespace hillshade
