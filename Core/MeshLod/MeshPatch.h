#pragma once

#include "Core/MeshLod/Clusters.h"

namespace hillshade {

/// Some faces of a mesh, with points of their own. It is made when it is needed, and not kept.
struct MeshPatch {
  using Id = std::uint32_t;

  MeshPatch() = default;
  /// Those faces of `polygons`, as yet without colours.
  MeshPatch(const Polygons& polygons, const std::vector<Index>& faces, const PlaceNodes& place);

  /// For each point: the node of the mesh that it stands for.
  std::vector<Index> nodes;
  std::vector<Vector3> places;
  std::vector<double> heights;
  /// May be empty.
  std::vector<Rgba> colors;
  /// The colours before shading, if they stand for classes; else empty.
  std::vector<Rgba> classes;

  /// For each face: its cell, and where its corners start. One more start ends the last.
  std::vector<Index> cells;
  std::vector<Id> starts = {0};
  std::vector<Id> corners;

  Id PointCount() const { return static_cast<Id>(places.size()); }
  Id FaceCount() const { return static_cast<Id>(cells.size()); }
  /// Adds a copy of a point of `from`, which may be this patch, and returns its number.
  Id CopyPoint(const MeshPatch& from, Id point);
  /// Makes a face of the corners that were added since the last.
  void CloseFace(Index cell);

  /// Calls `visit(a, b, c)` for a fan of triangles over each face.
  template <class Visitor>
  void ForEachTriangle(const Visitor& visit) const {
    const Id* ids = corners.data();
    for (Id face = 0, count = FaceCount(); face < count; ++face) {
      for (Id first = starts[face], k = first + 2, end = starts[face + 1]; k < end; ++k) {
        visit(ids[first], ids[k - 1], ids[k]);
      }
    }
  }

  /// Not 0 for the points at the ends of the edges that only one face has.
  std::vector<std::uint32_t> Rim() const;

  /// A copy in which each corner is a point of its own, so that each face can have its own colours.
  MeshPatch Split() const;
};

/// Cuts the faces along a shore, so that none blends wet and dry. A point is wet if its value is
/// above `highestDry`.
void CutAtShore(MeshPatch& patch, const std::vector<double>& values, double highestDry);

} // namespace hillshade
