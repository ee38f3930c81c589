#pragma once

#include "Core/Slopes/Survey.h"

namespace hillshade {

/// East, north and height.
using Triangle = std::array<Point3, 3>;

/// As seen from above; negative if the corners run clockwise.
inline double TwiceArea(const Point3& a, const Point3& b, const Point3& c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/// One dataset's heights: a grid, or else a mesh with its slopes.
struct Occluder {
  const Grid* grid = nullptr;
  const Mesh* mesh = nullptr;
  const MeshSlopes* slopes = nullptr;

  Index Size() const { return grid ? grid->columns.Size() * grid->rows.Size() : mesh->size; }

  /// East, north and the height, which is NaN where missing. A globe gives longitude and latitude.
  Point3 Place(Index node, const MeshFrame& frame) const;

  void ForEachFace(const FaceVisitor& visit) const;

  /// Visits the whole triangles, with their nodes and whether they cross the date line. With a
  /// `period`, those that do are moved to one side of it.
  template <class Visitor>
  void ForEachTriangle(const std::vector<Point3>& places, double period,
                       const Visitor& visit) const {
    ForEachFace([&](const Index* face, Index count) {
      for (Index last = 2; last < count; ++last) {
        const std::array<Index, 3> nodes = {face[0], face[last - 1], face[last]};
        Triangle corners = {places[nodes[0]], places[nodes[1]], places[nodes[2]]};
        bool crosses = false;
        for (Point3& corner : corners) {
          if (period > 0 && std::abs(corner[0] - corners[0][0]) > period / 2) {
            corner[0] = corners[0][0] + std::remainder(corner[0] - corners[0][0], period);
            crosses = true;
          }
        }
        if (!std::isnan(corners[0][2] + corners[1][2] + corners[2][2])) {
          visit(corners, nodes, crosses);
        }
      }
    });
  }
};

} // namespace hillshade
