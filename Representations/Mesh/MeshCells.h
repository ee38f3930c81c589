#pragma once

#include "Core/Geo/DateLine.h"
#include "Core/Mesh/MeshGaps.h"
#include "Representations/Scene/Scene.h"

class vtkPolyData;

namespace hillshade {

/// The points of a surface that come after the nodes of its parts, in this order.
struct AddedPoints {
  /// The corners of the faces between pieces.
  std::vector<GapCorner> gapCorners;
  /// Those of the faces that were cut at the date line.
  std::vector<MapCorner> cuts;
};

/// The faces that close the gaps between pieces that abut. All ranks call this together.
std::vector<GapFace> FindGaps(const std::vector<const Part*>& parts, const Survey& survey);

/// Gives `surface` the faces of meshes, the vertices of clouds and the faces in `gaps`, each with
/// the ids that a selection reports. The points are left to the caller.
AddedPoints BuildCells(const Scene& scene, const std::vector<const Part*>& parts,
                       const std::vector<GapFace>& gaps, vtkPolyData* surface);

/// The names of the arrays that hold those ids.
constexpr const char* PointIds = "vtkOriginalPointIds";
constexpr const char* CellIds = "vtkOriginalCellIds";
constexpr const char* BlockIds = "vtkCompositeIndex";

} // namespace hillshade
