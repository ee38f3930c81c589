#include "Core/Lod/Closure.h"

namespace hillshade {
namespace {

/// In cells. Single-precision axes of many nodes miss their ends by this much.
constexpr double EndTolerance = 0.05;

double StepAtEnd(const Axis& axis, int side) {
  return side == 0 ? axis[0] - axis[1] : axis[axis.Size() - 1] - axis[axis.Size() - 2];
}

} // namespace

std::optional<LatticeTurn> TurnOf(const Grid& lattice, const Ground& ground) {
  const int axis = lattice.alongRow[1] == 0 ? 0 : 1;
  const Point2& eastward = axis == 0 ? lattice.alongRow : lattice.alongColumn;
  const Point2& northward = axis == 0 ? lattice.alongColumn : lattice.alongRow;
  const Axis& nodes = axis == 0 ? lattice.columns : lattice.rows;
  if (!ground.IsGeographic() || eastward[1] != 0 || northward[0] != 0 || nodes.Size() < 3) {
    return std::nullopt;
  }
  const double step = StepAtEnd(nodes, 1);
  const double period = std::copysign(360 / ground.degreesPerUnit / eastward[0], step);
  const double cells = (period - (nodes[nodes.Size() - 1] - nodes[0])) / step;
  if (cells < -EndTolerance || cells > 1.5) {
    return std::nullopt;
  }
  const bool repeats = cells < EndTolerance;
  return LatticeTurn{axis, (repeats ? 1e-3 : cells) * step, repeats};
}

PieceInWhole ClosedOnGlobe(PieceInWhole piece, const Ground& ground) {
  const Grid& lattice = *piece.lattice;
  const auto turn = TurnOf(lattice, ground);
  if (!turn || piece.drawn.Empty() || piece.AxisOf(1 - turn->axis).Size() < 2) {
    return piece;
  }
  const auto reaches = [&](int axis, int side) {
    return side == 0 ? piece.drawn[axis].begin == 0
                     : piece.drawn[axis].end == piece.AxisOf(axis).Size();
  };
  const int east = turn->axis;
  const int north = 1 - east;
  const Axis& rows = piece.AxisOf(north);
  const double perUnit = (north == 1 ? lattice.alongColumn : lattice.alongRow)[1];
  for (int side = 0; side < 2; ++side) {
    if (reaches(east, side)) {
      piece.gaps[east][side] = side == 0 ? -turn->gap : turn->gap;
      piece.beyond[east][side] = reaches(east, 1 - side) ? Beyond::OwnEnd
                                 : turn->repeats         ? Beyond::SameNodes
                                                         : Beyond::Piece;
    }
    const double step = StepAtEnd(rows, side);
    const double latitude = lattice.origin[1] + rows[side * (rows.Size() - 1)] * perUnit;
    const double toPole =
        (std::copysign(90 / ground.degreesPerUnit, step * perUnit) - latitude) / perUnit;
    if (reaches(north, side) && toPole / step > 1e-6 && toPole / step < 1 + EndTolerance) {
      piece.gaps[north][side] = 2 * toPole;
      piece.beyond[north][side] = Beyond::Pole;
    }
  }
  return piece;
}

} // namespace hillshade
