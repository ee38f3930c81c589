#pragma once

#include "Core/Grid/Vector3.h"
#include "Core/Mesh/Mesh.h"

#include <numeric>

namespace hillshade {

// These do for many nodes what Mesh::Point, Field::At and HeightOf do for one. Their loops are so
// short that on a shuffled mesh many reads from afar are under way at once.

void LoadPoints(const Mesh& mesh, const Index* nodes, Index count, Vector3* points);
/// An empty field gives 0.
void LoadValues(const Field& field, const Index* nodes, Index count, double* values);
/// `points` are those of the nodes.
void LoadHeights(const Mesh& mesh, const MeshSlopes& slopes, const MeshFrame& frame,
                 const Index* nodes, Index count, const Vector3* points, double* heights);

/// Calls `visit(node, point, value)` for the nodes from `begin` to `end`.
template <class Visitor>
void ForEachLoadedNode(const Mesh& mesh, Index begin, Index end, const Visitor& visit) {
  constexpr Index run = 256;
  Index nodes[run];
  Vector3 points[run];
  double values[run];
  for (Index first = begin; first < end; first += run) {
    const Index count = std::min(run, end - first);
    std::iota(nodes, nodes + count, first);
    LoadPoints(mesh, nodes, count, points);
    LoadValues(mesh.values, nodes, count, values);
    for (Index k = 0; k < count; ++k) {
      visit(first + k, points[k], values[k]);
    }
  }
}

} // namespace hillshade
