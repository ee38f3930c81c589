#include "Representations/Mesh/MeshWalls.h"

#include "Representations/Mesh/Rounds.h"

namespace hillshade {

/// All the edges between points on a piece's rim. Those that are inner edges of the mesh turn up
/// twice, in this piece or in two.
std::vector<MeshWalls::Edge> MeshWalls::EdgesOnRim(const DrawnMeshes& meshes, std::size_t number) {
  const DrawnMeshes::Piece& piece = meshes.Pieces()[number];
  const MeshPatch patch = meshes.PatchOf(piece);
  const std::vector<std::uint32_t> onRim = patch.Rim();
  const Index owner =
      piece.cluster ? static_cast<Index>(piece.part) : -1 - static_cast<Index>(number);
  const auto nodeOf = [&](Index point) { return piece.cluster ? patch.nodes[point] : point; };
  std::vector<Edge> edges;
  for (MeshPatch::Id face = 0; face < patch.FaceCount(); ++face) {
    const MeshPatch::Id* corners = &patch.corners[patch.starts[face]];
    const MeshPatch::Id count = patch.starts[face + 1] - patch.starts[face];
    for (MeshPatch::Id k = 0, from = corners[count - 1]; k < count; from = corners[k++]) {
      const MeshPatch::Id to = corners[k];
      if (onRim[from] == 0 || onRim[to] == 0) {
        continue;
      }
      const Vector3& start = patch.places[from];
      Vector3 outward = (patch.places[to] - start).Cross({0, 0, 1});
      outward =
          outward * (outward.Dot(patch.places[corners[(k + 1) % count]] - start) > 0 ? -1 : 1);
      edges.push_back(
          {{owner, std::min(nodeOf(from), nodeOf(to)), std::max(nodeOf(from), nodeOf(to))},
           {start, patch.places[to]},
           {patch.heights[from], patch.heights[to]},
           {outward[0], outward[1]}});
    }
  }
  return edges;
}

MeshWalls::MeshWalls(const DrawnMeshes& meshes) {
  std::vector<std::vector<Edge>> found(meshes.Pieces().size());
  ForEachOnThreads(found.size(),
                   [&](std::size_t number) { found[number] = EdgesOnRim(meshes, number); });
  std::vector<const Edge*> edges;
  for (const std::vector<Edge>& some : found) {
    std::transform(some.begin(), some.end(), std::back_inserter(edges),
                   [](const Edge& edge) { return &edge; });
  }
  std::sort(edges.begin(), edges.end(),
            [](const Edge* a, const Edge* b) { return a->key < b->key; });
  const auto joins = [&](std::size_t a, std::size_t b) {
    return b < edges.size() && edges[a]->key == edges[b]->key;
  };
  for (std::size_t index = 0; index < edges.size(); ++index) {
    if (!joins(index, index - 1) && !joins(index, index + 1)) {
      rim.push_back(*edges[index]);
    }
  }
}

MeshPatch MeshWalls::Patch(const DrawStyle& style, double lift) const {
  MeshPatch walls;
  for (const Edge& edge : rim) {
    const auto foot = [&](int end) {
      return edge.ends[end] + Vector3(0, 0, (*style.stage.base - edge.heights[end]) * lift);
    };
    for (const Vector3& place : {edge.ends[0], edge.ends[1], foot(1), foot(0)}) {
      walls.corners.push_back(walls.PointCount());
      walls.places.push_back(place);
    }
    const auto [red, green, blue] = style.ColorOfWall(edge.outward);
    walls.colors.resize(walls.PointCount(), PackFractions(red, green, blue));
    walls.CloseFace(-1);
  }
  walls.nodes.resize(walls.PointCount(), -1);
  walls.heights.resize(walls.PointCount());
  return walls;
}

} // namespace hillshade
