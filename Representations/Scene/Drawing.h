#pragma once

#include "Representations/Scene/Drawable.h"

namespace hillshade {

/// The drawables of one display. Its functions are those of Drawable, for all of them.
class Drawing {
public:
  Drawing();

  /// They all have the same transform.
  std::vector<vtkProp3D*> Props() const;
  const std::shared_ptr<const Scene>& GetScene() const { return scene; }
  const DrawStyle& GetStyle() const { return style; }

  template <class Value>
  void SetStyle(Value DrawStyle::*member, Value value) {
    style.*member = value;
    for (const auto& drawable : drawables) {
      drawable->SetStyle(style);
    }
  }
  void SetScene(const std::shared_ptr<const Scene>& wanted);
  void SetLift(std::optional<double> lift);
  void SetLooks(const LookOf& lookOf);
  vtkBoundingBox DataBounds() const;

private:
  std::vector<std::shared_ptr<Drawable>> drawables;
  std::shared_ptr<const Scene> scene;
  DrawStyle style;
};

} // namespace hillshade
