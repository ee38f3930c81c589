#pragma once

#include "Core/Mesh/CellCorners.h"
#include "Representations/Scene/Scene.h"

namespace hillshade {

/// The faces that a part has beside its own: those that fill its half of the gaps to other pieces,
/// and the halves of those that cross the date line.
struct SeamFaces {
  struct Point {
    /// As in the input, before any lift.
    Point3 point;
    double height;
    /// The points whose colours it mixes, numbered over all parts, with their weights. The first is
    /// the part's own, and gives it its id.
    std::vector<std::pair<Index, float>> mix;
  };

  /// The corners of one face after another.
  std::vector<Point> points;
  /// For each face: its number of corners, and the cell whose colour and id it has.
  std::vector<std::pair<Index, Index>> faces;
};

/// A mesh as it is drawn. Its points are its nodes or, if these are the centres of cells, the
/// cells' corners.
struct DrawnPart {
  DrawnPart(const Part& drawn, Index firstPoint);

  const Mesh& Points() const { return lattice ? lattice->corners : part->block.mesh; }
  /// Whether a cell is neither hidden nor another rank's.
  bool Draws(Index cell) const;
  /// Turns the numbers of its points, or of its cells, into those that a selection reports.
  std::function<Index(Index)> InputIds(const Scene& scene, bool ofCells) const;

  const Part* part;
  /// The number of its first point among those of all parts.
  Index first;
  std::optional<CellLattice> lattice;
  Polygons faces;
  /// Empty, or for each face whether it is left out. So is any face with a missing corner.
  std::vector<bool> skipped;
  SeamFaces seams;

private:
  vtkSmartPointer<vtkDataArray> corners;
  const std::uint8_t* cellFlags = nullptr;
};

} // namespace hillshade
