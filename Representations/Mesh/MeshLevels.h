#pragma once

#include "Core/MeshLod/Simplify.h"
#include "Representations/Mesh/MeshColors.h"
#include "Representations/Mesh/MeshProgram.h"

namespace hillshade {

/// Keeps each piece of the meshes on the graphics card, at the detail at which it was last seen.
class MeshLevels {
public:
  /// It must go before `drawn` is arranged anew.
  MeshLevels(const DrawnMeshes& drawn, const PatchTriangles::Origin& from, const DrawStyle& style);

  /// Whether what it holds serves for that style too.
  bool Suits(const DrawStyle& style) const;
  void ForgetColors();

  /// The pieces in view. Those that are not ready are made now.
  std::vector<const UploadedPatch*> InView(vtkRenderer* renderer, const ViewCamera& camera,
                                           const MeshColors& colors);
  /// Their shapes alone, for a camera with another size of pixel. They are kept apart.
  std::vector<const PatchTriangles*> ShapesInView(const Projection& camera, bool isMoving);

private:
  struct Level {
    std::optional<MeshDetail> detail;
    bool hasColors = false;
    UploadedPatch patch;
    std::uint64_t lastFrame = 0;
  };
  struct Shape {
    std::optional<MeshDetail> detail;
    PatchTriangles triangles;
  };
  /// A level, before it is uploaded. It has no triangles if the earlier ones still serve.
  struct Made {
    std::optional<PatchTriangles> triangles;
    Chart chart;
    std::vector<Rgba> texels;
    bool hasClasses = false;
  };

  Made Make(std::size_t piece, const MeshDetail& detail, const MeshColors& colors) const;
  void EvictUnseen();

  const DrawnMeshes& meshes;
  PatchTriangles::Origin origin;
  /// The input's own edges are shown, so with them all is drawn in full.
  bool edges;
  ShapeNeeds needs;
  /// Both by piece.
  std::vector<Level> levels;
  std::vector<Shape> shapes;
  std::uint64_t frame = 0;
};

} // namespace hillshade
