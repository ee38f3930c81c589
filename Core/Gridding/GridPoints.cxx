#include "Core/Gridding/GridPoints.h"

#include "Core/Gridding/Outside.h"
#include "Core/Gridding/Spline.h"

#include <boost/atomic/atomic_ref.hpp>

namespace hillshade::lidar {
namespace {

// Places and heights are binned as whole numbers, whose sums do not depend on their order.
constexpr double StepsPerCell = 1 << 20;
constexpr double HeightSteps = 4e9;

/// Of each cell: 0 if it has no point, else 1 more than its highest one's step; and for the ground,
/// the count of its points and the sums of their x, y and z.
struct Bins {
  Buffer<std::uint32_t> tops;
  Buffer<std::uint64_t> sums;
};
constexpr Index SumsPerCell = 4;

/// The ranks can add 32 bits, so each number goes as four parts with room to carry.
void AddOverRanks(std::uint64_t* values, Index count, const Communicator& ranks) {
  constexpr Index batch = Index{1} << 18;
  std::vector<std::uint32_t> parts;
  for (Index first = 0; first < count && ranks.size > 1; first += batch) {
    const Index size = std::min(batch, count - first);
    parts.resize(4 * size);
    for (Index part = 0; part < 4 * size; ++part) {
      parts[part] = (values[first + part / 4] >> (16 * (part % 4))) & 0xFFFFU;
    }
    ranks.reduce(parts.data(), 4 * size, Reduction::Sum);
    std::fill_n(values + first, size, 0);
    for (Index part = 0; part < 4 * size; ++part) {
      values[first + part / 4] += std::uint64_t{parts[part]} << (16 * (part % 4));
    }
  }
}

void AddToBins(const std::vector<Return>& batch, const GridPlan& plan, double step,
               const Bins& bins) {
  constexpr auto relaxed = boost::memory_order_relaxed;
  const CellLattice& lattice = plan.lattice;
  for (const Return& point : batch) {
    const double x = lattice.Along(0, point.x);
    const double y = lattice.Along(1, point.y);
    const auto column = static_cast<Index>(x);
    const auto row = static_cast<Index>(y);
    const Index cell = row * lattice.columns + column;
    const auto z = static_cast<std::uint32_t>((point.z - plan.coverage.bounds[2].low) / step);
    const boost::atomic_ref<std::uint32_t> top(bins.tops[cell]);
    if (plan.surface == Surface::Top) {
      for (std::uint32_t seen = top.load(relaxed);
           seen <= z && !top.compare_exchange_weak(seen, z + 1, relaxed);) {
      }
      continue;
    }
    top.store(1, relaxed);
    if (point.chosen) {
      const auto add = [&](Index which, Index value) {
        boost::atomic_ref<std::uint64_t>(bins.sums[SumsPerCell * cell + which])
            .fetch_add(value, relaxed);
      };
      add(0, 1);
      add(1, static_cast<Index>((x - static_cast<double>(column)) * StepsPerCell));
      add(2, static_cast<Index>((y - static_cast<double>(row)) * StepsPerCell));
      add(3, z);
    }
  }
}

/// The centroid of the ground's points, which lies on any plane that they do; or the top, which
/// stands for the whole cell. Heights count from the lowest point.
Knot KnotOf(const Bins& bins, Index cell, Surface surface, double step) {
  if (surface == Surface::Top) {
    return bins.tops[cell] == 0 ? Knot()
                                : Knot{0, 0, static_cast<float>((bins.tops[cell] - 1) * step)};
  }
  const std::uint64_t* sums = &bins.sums[SumsPerCell * cell];
  const auto mean = [&](Index which) {
    return static_cast<double>(sums[which]) / static_cast<double>(sums[0]);
  };
  return sums[0] == 0 ? Knot()
                      : Knot{static_cast<float>(mean(1) / StepsPerCell - 0.5),
                             static_cast<float>(mean(2) / StepsPerCell - 0.5),
                             static_cast<float>(mean(3) * step)};
}

} // namespace

bool GridPoints(const std::vector<PointPiece>& pieces, const GridPlan& plan,
                const Communicator& ranks, const Execution& execution, float* heights) {
  const CellLattice& lattice = plan.lattice;
  const Index size = lattice.Size();
  const Interval& range = plan.coverage.bounds[2];
  const double step = std::max(range.Length(), 1e-30) / HeightSteps;
  const Index sums = plan.surface == Surface::Ground ? SumsPerCell * size : 0;
  Bins bins;
  bool finished = false;
  ranks.together([&] {
    bins = {Buffer<std::uint32_t>(size, 0), Buffer<std::uint64_t>(sums, 0)};
    finished =
        VisitReturns(pieces, plan.surface, execution.Share(0, 2),
                     [&](const std::vector<Return>& batch) { AddToBins(batch, plan, step, bins); });
  });
  if (Total(finished ? 0 : 1, ranks.gather) > 0) {
    return false;
  }
  ranks.reduce(bins.tops.Data(), size, Reduction::Maximum);
  AddOverRanks(bins.sums.Data(), sums, ranks);

  ranks.together([&] {
    Knots knots = {lattice.columns, lattice.rows, Buffer<Knot>(size)};
    std::vector<std::uint8_t> surveyed(size);
    ParallelFor(size, 2, {execution.threads, {}}, [&]() -> Worker {
      return [&](Index begin, Index end) {
        for (Index cell = begin; cell < end; ++cell) {
          knots.cells[cell] = KnotOf(bins, cell, plan.surface, step);
          surveyed[cell] = bins.tops[cell] > 0 ? 1 : 0;
        }
      };
    });
    bins = {};
    // A plate carries the ground's slopes into a gap, but would swing out beside walls and trees.
    const float tension = plan.surface == Surface::Ground ? 0.25F : 1;
    finished = FitSpline(knots, tension, execution.Share(1, 2), heights);
    // No square of six spacings is empty by chance. One wider than the grid adds nothing.
    const double radius = std::min(std::ceil(3 * plan.spacing / lattice.cell),
                                   static_cast<double>(std::min(lattice.columns, lattice.rows)));
    const auto outside =
        OutsideOf(surveyed, lattice.columns, lattice.rows, static_cast<Index>(radius));
    for (Index cell = 0; cell < size && finished; ++cell) {
      heights[cell] = outside[cell] != 0 ? Missing : static_cast<float>(heights[cell] + range.low);
    }
  });
  return Total(finished ? 0 : 1, ranks.gather) == 0;
}

} // namespace hillshade::lidar
