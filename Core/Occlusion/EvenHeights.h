#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Occlusion/Rays.h"
#include "Core/Ranks/PieceWithHalo.h"

namespace hillshade {

class JoinedPieces;

/// Heights on an even lattice, as shadows and horizons need them.
class EvenHeights {
public:
  /// `range` and `y` span the whole dataset. `overlapping` pieces fill each other's holes.
  EvenHeights(Mosaic all, const Ground& metric, const Interval& range, const Interval& y,
              bool overlapping)
      : mosaic(std::move(all)), ground(metric), heights(range), north(y), fillsHoles(overlapping) {}

  /// This rank's pieces, with at least `margin` nodes around each. All ranks call this together.
  const std::vector<PieceWithHalo>& PiecesWithHalo(Index margin) {
    if (margin > haloWidth) {
      paddedPieces = PieceWithHalo::Collect(mosaic, margin, fillsHoles);
      haloWidth = margin;
    }
    return paddedPieces;
  }

  /// The same ground in fewer pieces; null if there are few already. All ranks call this together.
  JoinedPieces* Joined();

  /// Subtracted from heights before they become floats, so that huge ones keep their precision.
  double Datum() const {
    const double nearest = heights.Empty() ? 0 : std::clamp(0.0, heights.low, heights.high);
    return std::abs(nearest) > 1e5 ? nearest : 0;
  }

  /// Enough steps for any line to cross the lattice and its copies to either side of the date line.
  Index LongestReach() const {
    return 3 * std::max(mosaic.Bounds().columns.Size(), mosaic.Bounds().rows.Size());
  }

  const Mosaic mosaic;
  const Ground ground;
  const Interval heights;
  const Interval north;

private:
  bool fillsHoles;
  std::vector<PieceWithHalo> paddedPieces;
  Index haloWidth = 0;
  std::shared_ptr<JoinedPieces> joined;
};

} // namespace hillshade
