#include "Core/Relief/FractionalLaplacian.h"

#include "Core/Base/Buffer.h"
#include "Core/Drape/Interpolation.h"

namespace hillshade {
namespace {

/// The levels that are found from the nodes. The next has at least four samples to its own step.
int NearLevels(const Grid& whole, int coarser) {
  return std::max(4, CoarseHeights::BitsFor(whole) + 1 - coarser);
}

/// k^a is the integral of (1 - exp(-s^2 k^2 / 2)) s^(-1 - a) over all widths s, times a constant.
/// These are its steps of one octave, for lengths in nodes.
class OctaveWeights {
public:
  /// At 0 and at 2 the steps are 0 and their sums have limits.
  explicit OctaveWeights(double order)
      : a(std::clamp(order, 1e-5, 2 - 1e-5)),
        factor(std::log(2) * a * std::exp2(a) / std::tgamma(1 - a / 2)) {}

  double Of(int level) const { return factor * std::exp2(-a * level); }
  /// Of that level and all coarser ones.
  double From(int level) const { return Of(level) / (1 - std::exp2(-a)); }
  /// The blurs below level 1 are as good as multiples of the Laplacian. It also makes up for the
  /// levels' being narrower than their Gaussians, by a variance of 1/2.
  double OfLaplacian() const {
    return factor / 4 / (1 - std::exp2(a - 2)) + (Of(1) + Of(2) / 2) / 4;
  }

private:
  double a;
  double factor;
};

/// The weighted sum of the blurs of the coarse heights beyond some level.
class FarSum {
public:
  /// Level 0 of the weights is `shift` levels above the samples, and `near` is the last one left
  /// out.
  FarSum(const CoarseHeights& heights, const OctaveWeights& weights, int near, int shift)
      : coarse(heights), level(std::min(near + shift, coarse.GetOctaves().Top())) {
    const Octaves& octaves = coarse.GetOctaves();
    FloatImage top = octaves.Mean(octaves.Top());
    top.values[0] *= static_cast<float>(weights.From(std::max(near + 1, octaves.Top() - shift)));
    sum = octaves.Descend(std::move(top), level,
                          [&](int own) { return own > level ? weights.Of(own - shift) : 0; });
  }

  /// Where a fractional node of a lattice lies among the sums.
  AreaTaps TapsAt(const Grid& lattice, int axis, double node) const {
    const double place = std::ldexp(coarse.PlaceOf(lattice, axis, node) + 0.5, -level) - 0.5;
    const Range& nodes = sum.nodes[axis];
    return {std::clamp(place, 0.0, static_cast<double>(nodes.Last())), nodes.Size()};
  }

  /// NaN far from any sample.
  double At(const AreaTaps& columns, const AreaTaps& rows) const {
    const auto valueAt = [&](Index i, Index j) -> double {
      const Index node = sum.nodes.At(i, j);
      return coarse.GetOctaves().IsKnown(level, node) ? sum.values[node] : Missing;
    };
    return Interpolate(columns, rows, valueAt).OfKnown();
  }

private:
  const CoarseHeights& coarse;
  int level;
  FloatImage sum;
};

struct TexturePlan {
  const ReliefJob& job;
  double order;
  OctaveWeights weights;
  CellShape shape;
  int levels;
  std::array<Index, 2> reach;
  FarSum far;
};

/// One per thread.
class TextureFinder {
public:
  TextureFinder(const TexturePlan& wanted, const Neighborhood& ground)
      : plan(wanted), around(ground), bounds(plan.job.relief.mosaic.Bounds()) {}

  void Find(const Box& tile) {
    heights.nodes =
        Box{tile.columns.Grown(plan.reach[0]), tile.rows.Grown(plan.reach[1])} & around.Known();
    heights.values.resize(heights.nodes.Size());
    around.Load(heights.nodes, heights.values.data(), heights.nodes.columns.Size());
    const Interval range = plan.job.Heights();
    const auto middle = static_cast<float>(range.Empty() ? 0 : range.Middle());
    for (float& height : heights.values) {
      height -= middle;
    }
    const Octaves octaves(heights, plan.levels, [&](double row) {
      return plan.shape.StretchAt(row - static_cast<double>(bounds.rows.begin));
    });
    const FloatImage blurs =
        octaves.Descend(TopOf(octaves), 1, [&](int level) { return plan.weights.Of(level); });
    const Buffer<float> values(tile.columns.Size());
    for (Index row = tile.rows.begin; row < tile.rows.end; ++row) {
      DoubleRow(blurs, tile.columns, row, scratch, values.Data());
      TakeFromHeights(tile.columns, row, values.Data());
      around.Store(tile.columns, row, values.Data());
    }
  }

private:
  /// The weighted sum of the top level and all beyond it.
  FloatImage TopOf(const Octaves& octaves) const {
    const auto tapsAt = [&](int axis, Index node) {
      return plan.far.TapsAt(plan.job.relief.mosaic.Lattice(), axis,
                             std::ldexp(static_cast<double>(node) + 0.5, plan.levels) - 0.5 -
                                 static_cast<double>(bounds[axis].begin));
    };
    FloatImage top = octaves.Mean(plan.levels);
    std::vector<AreaTaps> columns;
    for (Index i = top.nodes.columns.begin; i < top.nodes.columns.end; ++i) {
      columns.push_back(tapsAt(0, i));
    }
    const double own = plan.weights.Of(plan.levels);
    const double all = plan.weights.From(plan.levels);
    for (Index j = top.nodes.rows.begin; j < top.nodes.rows.end; ++j) {
      const AreaTaps rows = tapsAt(1, j);
      std::transform(columns.begin(), columns.end(), top.Row(j), top.Row(j),
                     [&](const AreaTaps& taps, double mean) {
                       const double far = plan.far.At(taps, rows);
                       return static_cast<float>(std::isnan(far) ? all * mean : own * mean + far);
                     });
    }
    return top;
  }

  /// Turns the weighted sum of the blurs along a row into the result.
  void TakeFromHeights(const Range& columns, Index row, float* values) const {
    const auto place = static_cast<double>(row - bounds.rows.begin);
    const Point2 stretch = plan.shape.StretchAt(place);
    const auto alongRow = static_cast<float>(plan.weights.OfLaplacian() * stretch[0] * stretch[0]);
    const auto alongColumn =
        static_cast<float>(plan.weights.OfLaplacian() * stretch[1] * stretch[1]);
    const auto all = static_cast<float>(plan.weights.From(1));
    const auto scale =
        static_cast<float>(plan.job.Up() * std::pow(plan.shape.LengthAt(place), -plan.order));
    const Range held = heights.nodes.columns.Moved(-columns.begin);
    const float* above = heights.Row(row - 1) - held.begin;
    const float* own = heights.Row(row) - held.begin;
    const float* below = heights.Row(row + 1) - held.begin;
    const auto finish = [&](Index i, Index left, Index right) {
      const auto over = [height = own[i]](float other) {
        return std::isnan(other) ? 0 : height - other;
      };
      values[i] =
          scale * (all * own[i] - values[i] + alongRow * (over(own[left]) + over(own[right])) +
                   alongColumn * (over(above[i]) + over(below[i])));
    };
    const Index last = columns.Size() - 1;
    for (Index i = 1; i < last; ++i) {
      finish(i, i - 1, i + 1);
    }
    for (Index end = 0; end <= last; end += std::max<Index>(1, last)) {
      finish(end, std::max(end - 1, held.begin), std::min(end + 1, held.Last()));
    }
  }

  const TexturePlan& plan;
  const Neighborhood& around;
  const Box& bounds;
  FloatImage heights;
  std::vector<float> scratch;
};

} // namespace

Index ReachOfFractionalLaplacian(const Grid& whole, int coarser, double stretch) {
  return Octaves::Reach(NearLevels(whole, coarser), stretch);
}

bool FindFractionalLaplacian(const ReliefJob& job, double order, const CoarseHeights& coarse) {
  const Grid& lattice = job.relief.mosaic.Lattice();
  const Grid& whole = coarse.Lattice();
  const int coarser = static_cast<int>(
      std::lround(std::log2(std::abs(lattice.columns.MeanStep() / whole.columns.MeanStep()))));
  const int levels = NearLevels(whole, coarser);
  const OctaveWeights weights(order);
  const CellShape shape(lattice, job.relief.ground, job.relief.north);
  const TexturePlan plan = {
      job,
      order,
      weights,
      shape,
      levels,
      {Octaves::Reach(levels, shape.Most()[0]), Octaves::Reach(levels, shape.Most()[1])},
      FarSum(coarse, weights, levels, coarser - CoarseHeights::BitsFor(whole))};
  const auto side = [&](int axis) { return std::max<Index>(512, 6 * plan.reach[axis]); };
  return ForEachNeighborhood(job, std::max(plan.reach[0], plan.reach[1]), 1,
                             [&](const Neighborhood& around, const Execution& share) {
                               return FindInTiles<TextureFinder>(around.Tiles(side(0), side(1)), 2,
                                                                 share, plan, around);
                             });
}

} // namespace hillshade
