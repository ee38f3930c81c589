#pragma once

#include "Representations/MeshDrawing.h"
#include "Representations/PickingProp.h"

namespace hillshade {

/// The props that draw a scene. The transform of `tiles` is that of them all.
class Drawing {
public:
  std::array<vtkProp3D*, 3> Props() { return {tiles, meshes.actor, picking}; }

  void SetScene(const std::shared_ptr<const Scene>& wanted);
  /// `lift` is the height of one unit of elevation in the world; nothing draws the scene flat.
  void Place(std::optional<double> lift);
  void SetLooks(const std::function<Look(const Part&)>& lookOf);
  void SetPickable(bool wanted);

  /// Before the transform.
  std::array<Interval, 3> DataBounds() const;

  std::shared_ptr<const Scene> scene;
  vtkNew<TileProp> tiles;
  MeshDrawing meshes;

private:
  bool IsRefined() const;

  vtkNew<PickingProp> picking;
  bool pickable = true;
};

} // namespace hillshade
