#pragma once

#include "Representations/Mesh/DrawnMeshes.h"
#include "Representations/Scene/Drawable.h"

namespace hillshade {

/// Colours the pieces of meshes as they are drawn, on any thread. Under a cell field the points
/// first get the light alone, which then varies each cell's own colour.
class MeshColors {
public:
  /// One look for each part. `drawn` must outlive this.
  MeshColors(const DrawnMeshes& drawn, const std::vector<Look>& looks,
             std::shared_ptr<const DerivedField> drape);

  /// Takes looks that equal the earlier ones. Their lights' masks may lie elsewhere in memory.
  void Renew(const std::vector<Look>& looks);

  /// `patch` must be the piece's. It gets further points where a cell field or a shore needs them.
  void Color(const DrawnMeshes::Piece& piece, MeshPatch& patch) const;

private:
  struct PartLook {
    Light light;
    /// Of the points, and of the cells if these have colours of their own.
    Paint points;
    std::optional<Paint> cells;
    /// Whether `points` holds the finished light.
    bool isLit = false;
    /// For a lattice of cells, the light at their centres.
    std::vector<Rgba> centers;
  };

  std::vector<Rgba> AtPoints(std::size_t part, const std::vector<Index>& points) const;
  std::vector<Rgba> AtSeams(const SeamFaces& seams) const;
  void ColorCells(std::size_t part, MeshPatch& patch) const;

  const DrawnMeshes& meshes;
  std::vector<PartLook> parts;
  /// Null unless it has a shore.
  std::shared_ptr<const DerivedField> water;
  /// The light at the corners of lattices of cells, numbered over all parts. Lattices that touch
  /// must agree on it, so it is found for all at once.
  std::vector<Rgba> corners;
};

} // namespace hillshade
