#pragma once

#include "Core/MeshLod/MeshPatch.h"

namespace hillshade {

/// A patch as a graphics card takes it.
struct PatchTriangles {
  struct Vertex {
    std::array<float, 3> place;
    float height;
    Rgba color;
    /// Each is 0 along one edge of its triangle, if that edge is to be drawn.
    std::array<std::uint8_t, 4> sides;
  };

  /// What the vertices count from. All patches must share it, so that they agree on their rims.
  struct Origin {
    Vector3 place;
    double height = 0;
  };

  PatchTriangles() = default;
  /// With `edges`, each triangle has vertices of its own, which tell the edges of its face.
  PatchTriangles(const MeshPatch& patch, const Origin& origin, bool edges = false);

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

} // namespace hillshade
