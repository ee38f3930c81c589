#pragma once

#include "Core/Drape/Interpolation.h"
#include "Core/Grid/Box.h"
#include "Core/Grid/Grid.h"

namespace hillshade {

/// What lies across a gap. All but the first close a globe.
enum class Beyond { Piece, Pole, OwnEnd, SameNodes };

/// Where a grid lies in the whole that it is a piece of. Nodes are numbered as in the whole, so
/// that every piece chooses the tiles and patches that the whole would.
struct PieceInWhole {
  /// The whole. Its heights are not used.
  const Grid* lattice = nullptr;
  /// The number of the piece's first node.
  std::array<Index, 2> first{};
  /// The nodes that this piece draws; the others are ghosts.
  Box drawn;
  /// The cells between this piece and those that abut it. Each piece draws its half of them.
  Gaps gaps{};
  std::array<std::array<Beyond, 2>, 2> beyond{};

  const Axis& AxisOf(int axis) const { return axis == 0 ? lattice->columns : lattice->rows; }
  /// The distance from the whole's first node to a fractional node.
  double Local(int axis, double place) const {
    return PositionAt(AxisOf(axis), place) - AxisOf(axis)[0];
  }
};

/// How finely a grid's cells are divided for drawing, so that a finer drape keeps its pixels.
struct Subdivision {
  /// A cell has 2^bits parts along a side, and the finest tiles have the level -bits.
  int bits = 0;
  /// The width of a drape's texels in those parts, since they follow the image's pixels: 0.7
  /// to 1.4.
  double texelWidth = 1;
};

} // namespace hillshade
