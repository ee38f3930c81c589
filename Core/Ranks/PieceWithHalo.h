#pragma once

#include "Core/Grid/Mosaic.h"

namespace hillshade {

/// The heights of one piece of a mosaic, and copies of those around it.
class PieceWithHalo {
public:
  /// This rank's pieces, each with `margin` nodes around it. With `fillHoles`, pieces that overlap
  /// also give each other the nodes that they lack. Collective.
  static std::vector<PieceWithHalo> Collect(const Mosaic& mosaic, Index margin,
                                            bool fillHoles = false);

  const Box& Nodes() const { return nodes; }

  /// NaN where nothing is known.
  double At(Index i, Index j) const;

  /// Fills a row per row of `wanted`, `pitch` apart. Heights count from `datum`.
  void Load(const Box& wanted, double datum, float* values, Index pitch) const;

  /// Starts to fetch the heights from memory.
  void Prefetch(const Box& wanted) const;

  /// Whether any height is known in `wanted`, outside the piece.
  bool Surrounds(const Box& wanted) const;

private:
  struct HaloBlock {
    Box nodes;
    std::vector<double> heights;
  };

  Field heights;
  Box nodes;
  std::vector<HaloBlock> halo;
};

/// Lets each of this rank's grids see the nodes that border it in other pieces, so that its slopes
/// have no seam. `grids` are those that the mosaic was made of. Collective.
void JoinPieces(const Mosaic& mosaic, const std::vector<Grid*>& grids);

} // namespace hillshade
