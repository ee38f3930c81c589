#pragma once

#include "Core/Slopes/Survey.h"

namespace hillshade {

/// One dataset's heights: a grid, or else a mesh with its slopes.
struct Occluder {
  const Grid* grid = nullptr;
  const Mesh* mesh = nullptr;
  const MeshSlopes* slopes = nullptr;

  Index Size() const { return grid ? grid->columns.Size() * grid->rows.Size() : mesh->size; }

  /// East, north and the height, which is NaN where missing. A globe gives longitude and latitude.
  Point3 Place(Index node, const MeshFrame& frame) const;

  void ForEachFace(const FaceVisitor& visit) const;
};

} // namespace hillshade
