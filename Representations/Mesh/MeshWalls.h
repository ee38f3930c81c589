#pragma once

#include "Representations/Mesh/DrawnMeshes.h"
#include "Representations/Scene/DrawStyle.h"

namespace hillshade {

/// The side walls of meshes: under each edge that only one face has.
class MeshWalls {
public:
  /// For the meshes as they are now arranged.
  explicit MeshWalls(const DrawnMeshes& meshes);

  /// `style` must have a base. The heights are all 0, so that no contour line is drawn on them.
  MeshPatch Patch(const DrawStyle& style, double lift) const;

private:
  struct Edge {
    /// The piece if it is a seam, or else the part; and the two nodes, lowest first.
    std::array<Index, 3> key;
    std::array<Vector3, 2> ends;
    std::array<double, 2> heights;
    Point2 outward;
  };

  static std::vector<Edge> EdgesOnRim(const DrawnMeshes& meshes, std::size_t number);

  std::vector<Edge> rim;
};

} // namespace hillshade
