#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Occlusion/Rays.h"
#include "Core/Ranks/PieceWithHalo.h"

namespace hillshade {

/// Heights on an even lattice, as shadows and horizons need them.
class EvenHeights {
public:
  /// `range` holds all the heights, and `north` all the y, of the whole dataset.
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

  /// What heights count from once they are floats. Ordinary ones need no shift.
  double Datum() const { return std::abs(heights.low) > 1e5 && !heights.Empty() ? heights.low : 0; }

  /// The steps in which any line has crossed the lattice and its images around the globe.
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
};

} // namespace hillshade
