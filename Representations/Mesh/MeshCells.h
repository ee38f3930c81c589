#pragma once

#include "Core/Geo/DateLine.h"
#include "Core/Mesh/CellCorners.h"
#include "Core/Mesh/MeshGaps.h"
#include "Representations/Scene/Scene.h"

class vtkPolyData;

namespace hillshade {

/// A part as it is drawn. Its points are its nodes or, if these are the centres of cells, the
/// cells' corners.
struct DrawnPart {
  DrawnPart(const Part& drawn, Index firstPoint);

  const Mesh& Points() const { return lattice ? lattice->corners : part->block.mesh; }

  const Part* part;
  /// The number of its first point in the surface.
  Index first;
  std::optional<CellLattice> lattice;

private:
  vtkSmartPointer<vtkDataArray> corners;
};

/// What a surface has beside the points of its parts. The added points follow these, in this
/// order.
struct AddedPoints {
  /// The corners of the faces between pieces.
  std::vector<GapCorner> gapCorners;
  /// Those of the faces that were cut at the date line.
  std::vector<MapCorner> cuts;
  /// For each of the surface's cells: its part, and the cell of that whose colour it has.
  std::vector<std::pair<std::size_t, Index>> origins;
};

/// The faces that close the gaps between pieces that abut. All ranks call this together.
std::vector<GapFace> FindGaps(const std::vector<DrawnPart>& drawnParts, const Survey& survey);

/// Gives `surface` the faces of meshes, the vertices of clouds and the faces in `gaps`, each with
/// the ids that a selection reports. The points are left to the caller.
AddedPoints BuildCells(const Scene& scene, const std::vector<DrawnPart>& drawnParts,
                       const std::vector<GapFace>& gaps, vtkPolyData* surface);

/// The names of the arrays that hold those ids.
constexpr const char* PointIds = "vtkOriginalPointIds";
constexpr const char* CellIds = "vtkOriginalCellIds";
constexpr const char* BlockIds = "vtkCompositeIndex";

} // namespace hillshade
