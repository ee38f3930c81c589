#pragma once

#include "Core/Lod/Patches.h"
#include "Core/Lod/Projection.h"

namespace hillshade {

/// The triangles of a grid that one view needs, grouped by the tile that colours them.
struct DrawList {
  struct Vertex {
    /// In the local coordinates of Patches.
    std::array<float, 3> position;
    /// Its column and row in the grid, from the node at or before the start of its tile.
    std::array<float, 2> node;
  };
  struct Batch {
    QuadKey tile;
    std::size_t firstIndex = 0;
    std::size_t indexCount = 0;
    /// The indices of the side walls follow: of the first column, the last, and then of the rows.
    std::array<std::size_t, 4> wallCounts{};
    /// The walls around holes. Their vertices have a shade in place of a column.
    std::size_t firstOfRims = 0;
    std::size_t rimCount = 0;
  };

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<Batch> batches;
  /// On a globe, where each vertex is, counted from a geocentric point near what is in view.
  std::vector<std::array<float, 3>> bent;
  Point3 anchor{};
};

/// Culls, and refines until a texel is about a pixel and the mesh is within a few pixels of the
/// ground; `coarseness` multiplies both. Patches of different levels meet vertex to vertex.
DrawList PlanDrawList(Patches& patches, const Projection& projection, double coarseness);

} // namespace hillshade
