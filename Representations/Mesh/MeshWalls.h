#pragma once

#include "Representations/Mesh/MeshDrawing.h"

namespace hillshade {

/// The side walls of meshes: under each edge that only one face has.
class MeshWalls : public Drawable {
public:
  /// `drawing` must outlive this, and be told of each change first.
  explicit MeshWalls(const MeshDrawing& drawing);

  vtkProp3D* Prop() override { return actor; }
  void SetStyle(const DrawStyle& wanted) override;
  void SetScene(const std::shared_ptr<const Scene>& scene) override;
  void SetLift(std::optional<double> lift) override;
  void SetLooks(const LookOf&) override {}
  void IncludeBounds(vtkBoundingBox& all) const override { all.AddBox(bounds); }

private:
  /// Two points, and a third of their face.
  using Edge = std::array<Index, 3>;

  void FindRim();
  void Clear();

  const MeshDrawing& meshes;
  DrawStyle style;
  std::vector<Edge> rim;
  /// The time of the faces whose rim that is.
  vtkMTimeType rimTime = 0;
  vtkBoundingBox bounds;
  vtkNew<vtkPolyDataMapper> mapper;
  vtkNew<vtkActor> actor;
  MeshEffects effects{actor, mapper};
};

} // namespace hillshade
