#pragma once

#include "Representations/Export/ExportActor.h"
#include "Representations/Mesh/MeshLevels.h"
#include "Representations/Mesh/MeshWalls.h"

namespace hillshade {

/// Draws the curvilinear grids and the meshes of a scene, with their side walls. Each cluster of
/// faces is drawn in full, or where its faces are about as small as pixels, as a simpler shape with
/// a texture.
class MeshProp : public ShaderProp, public Exported {
public:
  static MeshProp* New();
  vtkTypeMacro(MeshProp, ShaderProp);

  void SetScene(const std::shared_ptr<const Scene>& wanted) override;
  void SetLift(std::optional<double> wanted) override;
  void SetLooks(const LookOf& lookOf) override;
  void DrawHeights(vtkRenderer*, const ViewCamera& camera, HeightImage& image) override;
  void IncludeBounds(vtkBoundingBox& bounds) const override;

  std::uint64_t LookCount() const override { return lookCount; }
  /// In full detail.
  Shape Export() override;

  void ReleaseGraphicsResources(vtkWindow* window) override;

protected:
  MeshProp() = default;
  bool Draw(vtkRenderer* renderer) override;

private:
  PatchTriangles::Origin Origin() const;
  MeshLevels& Levels();

  std::shared_ptr<const Scene> scene;
  std::optional<DrawnMeshes> meshes;
  /// The lift that they are arranged for, and whether on a globe.
  std::optional<std::pair<std::optional<double>, bool>> arrangement;
  std::vector<Look> looks;
  std::optional<MeshColors> colors;
  std::uint64_t lookCount = 0;
  std::optional<MeshLevels> levels;
  std::optional<MeshWalls> rim;
  /// Empty unless the style has a base.
  MeshPatch walls;
  vtkBoundingBox wallBounds;
  std::optional<UploadedPatch> uploadedWalls;
  MeshProgram program;
};

} // namespace hillshade
