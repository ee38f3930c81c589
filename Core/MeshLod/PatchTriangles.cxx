#include "Core/MeshLod/PatchTriangles.h"

#include <numeric>

namespace hillshade {

PatchTriangles::PatchTriangles(const MeshPatch& patch, const Origin& origin, bool edges) {
  using Id = MeshPatch::Id;
  const auto vertexAt = [&](Id point) -> Vertex {
    const Vector3 place = patch.places[point] - origin.place;
    return {
        {static_cast<float>(place[0]), static_cast<float>(place[1]), static_cast<float>(place[2])},
        static_cast<float>(patch.heights[point] - origin.height),
        patch.colors.empty() ? 0 : patch.colors[point],
        {255, 255, 255, 255}};
  };
  indices.resize(3 * (patch.corners.size() - 2 * patch.cells.size()));
  if (!edges) {
    vertices.resize(patch.PointCount());
    for (Id point = 0; point < patch.PointCount(); ++point) {
      vertices[point] = vertexAt(point);
    }
    std::uint32_t* next = indices.data();
    patch.ForEachTriangle([&](Id a, Id b, Id c) {
      for (const Id point : {a, b, c}) {
        *next++ = point;
      }
    });
    return;
  }
  std::iota(indices.begin(), indices.end(), 0);
  vertices.reserve(indices.size());
  for (Id face = 0; face < patch.FaceCount(); ++face) {
    for (Id first = patch.starts[face], k = first + 2; k < patch.starts[face + 1]; ++k) {
      const Id corners[] = {first, k - 1, k};
      // Of the edge that is opposite each corner. The others are diagonals of the fan.
      const bool isEdge[] = {true, k + 1 == patch.starts[face + 1], k == first + 2};
      for (int own = 0; own < 3; ++own) {
        Vertex& vertex = vertices.emplace_back(vertexAt(patch.corners[corners[own]]));
        for (int side = 0; side < 3; ++side) {
          vertex.sides[side] = side != own && isEdge[side] ? 0 : 255;
        }
      }
    }
  }
}

} // namespace hillshade
