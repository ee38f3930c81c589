#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Occlusion/Rays.h"
#include "Core/Ranks/PieceWithHalo.h"

#include <memory>

namespace hillshade {

/// The width of the halo that a sweep reads around a piece.
constexpr Index MarginFor(Index nearSteps) {
  return nearSteps + 6;
}

/// A copy of the heights of a few steps, transposed if need be so that each step is a row.
struct Slab {
  const float* values = nullptr;
  Index pitch = 0;
  Index firstStep = 0;
  Index firstMinor = 0;

  const float* At(Index step, Index minor) const {
    return values + (step - firstStep) * pitch + minor - firstMinor;
  }
};

/// Remembers the ground that a bundle of adjacent lines has passed over: Feed adds a step's
/// heights, and Answer gives a step's results. One per thread.
class Tracker {
public:
  virtual ~Tracker() = default;

  /// Starts on new lines, with slabs of the given pitch.
  virtual void Start(const Range& lines, Index pitch) = 0;
  /// How many steps Feed is to stay behind Answer.
  virtual Index Lag() const = 0;
  virtual void Feed(const Slab& slab, Index step, const Range& lines) = 0;
  /// Writes a value per node of `across`, and may write a vector further.
  virtual void Answer(const Slab& slab, Index step, const Range& across, float* values) = 0;

  /// These two hand a line over to another piece: one appends its state, and the other takes it in.
  virtual void Describe(Index line, std::vector<double>& numbers) const = 0;
  virtual void Merge(Index line, const double* numbers, Index count) = 0;
};

/// What to add to the heights for the planet's curve: (tilt + bend * n) * n, where n counts the
/// steps along the lines from the point at `step` and `minor`.
struct Curve {
  double step = 0;
  double minor = 0;
  float tilt = 0;
  float bend = 0;
};

/// One pass of parallel lines over a mosaic.
struct Sweep {
  Rays rays;
  /// The nodes to find values for.
  Box wanted;
  /// Each node follows its own ray for this many steps, 14 at most. Beyond them it takes what the
  /// lines on either side of it have met, which makes the work per node constant.
  Index nearSteps;
  /// No ground more steps away than this matters.
  Index reach;
  std::function<std::unique_ptr<Tracker>()> makeTracker;
  /// Receives the results for `count` nodes of a row of this rank's piece `padded`, on any thread.
  std::function<void(std::size_t padded, Index i, Index j, const float* values, Index count)> store;
  Curve curve = {};
};

/// Gives the same values however the mosaic is cut, and on any number of threads: each piece sends
/// the state of its lines to the pieces that they enter later. `paddedPieces` need a halo of
/// MarginFor. All ranks call this together; it returns false on one that abandoned the work.
bool RunSweeps(const Mosaic& mosaic, const std::vector<PieceWithHalo>& paddedPieces, double datum,
               const std::vector<Sweep>& sweeps, const Execution& execution);

} // namespace hillshade
