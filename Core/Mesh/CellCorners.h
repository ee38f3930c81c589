#pragma once

#include "Core/Mesh/Mesh.h"
#include "Core/Ranks/Communicator.h"

namespace hillshade {

/// A curvilinear grid whose nodes are the centres of cells.
struct CellLattice {
  const Mesh* centers = nullptr;
  const MeshSlopes* slopes = nullptr;
  /// The points of the cells' corners: a row and a column more.
  Mesh corners;
  /// The number that its first corner has among all the points that this rank draws.
  Index first = 0;

  /// Whether a cell is this rank's.
  bool IsOwn(Index cell) const { return !centers->IsGhost(cell); }
  bool Has(Index cell) const { return !std::isnan(slopes->east[cell]); }
  /// In order around the cell.
  std::array<Index, 4> CornersOf(Index cell) const {
    const Index corner = cell + cell / centers->columns;
    return {corner, corner + 1, corner + corners.columns + 1, corner + corners.columns};
  }
};

/// Carries values from the centres of cells to their corners, so that lattices that touch agree
/// along their common edges, even where one is finer.
class CellCorners {
public:
  CellCorners() = default;
  /// `count` is the number of all points drawn. Collective.
  CellCorners(const std::vector<CellLattice>& lattices, Index count, const MeshFrame& frame,
              const Communicator& communicator);

  /// NaN at a corner of no cell.
  double HeightAt(Index point) const { return heights[point]; }

  /// Gives a lattice's corners in `all` the mean of the cells around them.
  static void Spread(const CellLattice& lattice, const Rgba* cells, Rgba* all);
  /// Makes this rank's lattices agree, after Spread.
  void Weld(Rgba* all) const;

private:
  /// A corner on the edge of a coarser cell, `share` of the way between that edge's ends.
  struct Hanging {
    Index point;
    Index from;
    Index to;
    double share;
  };

  std::vector<double> heights;
  /// Points that coincide.
  std::vector<std::vector<Index>> twins;
  std::vector<Hanging> hanging;
};

} // namespace hillshade
