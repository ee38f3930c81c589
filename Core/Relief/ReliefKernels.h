#pragma once

#include "Core/Base/Types.h"

#include <array>
#include <vector>

namespace hillshade {

/// Turns heights into whole numbers, whose sums are exact, and so the same in any order.
struct Quantizer {
  /// The range becomes at most -`most` to `most`. Heights far outside it stop at four times that.
  Quantizer(const Interval& heights, double most);

  double middle;
  /// A power of two.
  double scale;
  double limit;
};

/// Another node, as an offset in an array.
struct WeightedNode {
  Index offset;
  float weight;
};

/// Sums over nodes, modulo 2^64. `first` has the heights above `countBits` bits that count the
/// nodes, and `second` their squares.
struct AreaSums {
  std::uint64_t* first;
  std::uint64_t* second;

  AreaSums From(Index node) const { return {first + node, second + node}; }
};

/// The squares of one size around a run of nodes, in a summed-area table.
struct SquareRun {
  /// Where the first node's has its two left corners.
  Index above;
  Index below;
  Index side;
};

/// The most nodes that `largestScores` takes.
constexpr Index ScoreRun = 512;

/// The vector code of the measures of relief. These read and write whole vectors unless they say
/// otherwise.
struct ReliefKernels {
  /// Adds one row to the sums and counts of its columns, and takes another away.
  void (*slide)(const float* entering, const float* leaving, const Quantizer&, Index count,
                std::uint64_t* sums, std::uint64_t* counts);
  /// The running totals of a row.
  void (*addUp)(const std::uint64_t* values, Index count, std::uint64_t* totals);
  /// Each height minus the mean of `side` columns, times `sign`, from running totals of those.
  void (*aboveMean)(const float* heights, const std::uint64_t* sums, const std::uint64_t* counts,
                    Index side, const Quantizer&, double sign, Index count, float* relief);

  /// The next row of a summed-area table, which may take the place of the one `above`.
  void (*addToTable)(const float* heights, const Quantizer&, int countBits, Index count,
                     AreaSums above, AreaSums sums);
  /// The largest in size of each node's standard scores in the squares, times `sign`. The last
  /// square is the largest.
  void (*largestScores)(const float* heights, AreaSums table, const std::vector<SquareRun>&,
                        const Quantizer&, int countBits, double sign, Index count, float* scores);

  /// Whether any of at least `count` heights is NaN.
  bool (*anyMissing)(const float* heights, Index count);
  /// The weighted mean of how far an eye above each node is above the others, if it is, over `eye`.
  /// Without `hasHoles`, no height may be missing. Takes four vectors at a time.
  void (*dominance)(const float* heights, const std::vector<WeightedNode>&, float eye,
                    bool hasHoles, Index count, float* values);

  /// This and the next two write exactly `count` values.
  void (*weightedSum)(const float* values, const std::vector<WeightedNode>&, Index count,
                      float* sums);
  /// The mean of each node's two slopes, which weigh 1, and those of the others that are not NaN.
  /// Their weights are divided by (1 + `tightness` `strictness` difference²) squared.
  void (*blendSlopes)(const std::array<const float*, 2>& slopes, const float* strictness,
                      float tightness, const std::vector<WeightedNode>&, Index count,
                      const std::array<float*, 2>& means);
  /// The divergence of the slopes that the heights lack, across the sides that have ground.
  void (*excess)(const float* heights, const std::array<const float*, 2>& slopes, Index pitch,
                 const std::array<double, 2>& stretch, Index count, float* values);

  /// These write exactly `count` bytes, 0 for NaN. The first spreads an interval, whose ends may be
  /// swapped, over 0..255, and the second gives 255 (1 - exp(-`rate` |value|)).
  void (*stretch)(const float* values, const Interval&, Index count, std::uint8_t* bytes);
  void (*saturate)(const float* values, float rate, Index count, std::uint8_t* bytes);
};

const ReliefKernels& BestReliefKernels();

} // namespace hillshade
