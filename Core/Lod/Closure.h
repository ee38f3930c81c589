#pragma once

#include "Core/Geo/Ground.h"
#include "Core/Lod/PieceInWhole.h"

namespace hillshade {

/// How a lattice circles the globe.
struct LatticeTurn {
  int axis = 0;
  /// The signed step from its last node to its first. It is tiny, but not 0, if they coincide.
  double gap = 0;
  bool repeats = false;
};

/// Nothing if its ends are more than a cell apart, or overlap.
std::optional<LatticeTurn> TurnOf(const Grid& lattice, const Ground& ground);

/// Gives a piece the gaps that close its whole at the date line and the poles.
PieceInWhole ClosedOnGlobe(PieceInWhole piece, const Ground& ground);

} // namespace hillshade
