#include "Core/Relief/LocalMeasures.h"

#include "Core/Base/Buffer.h"
#include "Core/Relief/ReliefKernels.h"

namespace hillshade {
namespace {

/// Slides a square down a band of rows, keeping the sum of each of its columns. One per thread.
class SlidingSquare {
public:
  SlidingSquare(const ReliefJob& job, const Neighborhood& ground, Index radius)
      // The sum of the largest square must stay under 2^51.
      : around(ground), steps(job.Heights(), std::min(0x1p26, 0x1p47 / std::pow(radius + 1, 2))),
        up(job.Up()), rowsAround(radius),
        columnsAround(std::min(radius, around.Known().columns.Size())),
        columns(around.Nodes().columns.Grown(columnsAround) & around.Known().columns) {}

  void Find(const Box& band) {
    const Range reached = band.rows.Grown(rowsAround) & around.Known().rows;
    std::fill_n(sums.Data(), columns.Size(), 0);
    std::fill_n(counts.Data(), columns.Size(), 0);
    const auto load = [&](Index row, const Buffer<float>& heights) {
      if (!reached.Holds(row)) {
        return nothing.Data();
      }
      around.Load({columns, {row, row + 1}}, heights.Data());
      return heights.Data();
    };
    const auto slideTo = [&](Index last) {
      kernels.slide(load(last, entering), load(last - 2 * rowsAround - 1, leaving), steps,
                    columns.Size(), sums.Data(), counts.Data());
    };
    for (Index row = reached.begin; row < std::min(band.rows.begin + rowsAround, reached.end);
         ++row) {
      slideTo(row);
    }
    for (Index row = band.rows.begin; row < band.rows.end; ++row) {
      slideTo(row + rowsAround);
      AddUp();
      around.Load({band.columns, {row, row + 1}}, entering.Data());
      kernels.aboveMean(entering.Data(), sumTotals.Data(), countTotals.Data(),
                        2 * columnsAround + 1, steps, up, band.columns.Size(), leaving.Data());
      around.Store(band.columns, row, leaving.Data());
    }
  }

private:
  /// Total k is that of the columns before the square of node k.
  void AddUp() const {
    const Index first = columns.begin - (around.Nodes().columns.begin - columnsAround) + 1;
    const Index size = columns.Size();
    const auto addUp = [&](const Buffer<std::uint64_t>& own, const Buffer<std::uint64_t>& totals) {
      kernels.addUp(own.Data(), size, &totals[first]);
      std::fill(&totals[first + size], &totals[totalCount],
                std::uint64_t{totals[first + size - 1]});
    };
    addUp(sums, sumTotals);
    addUp(counts, countTotals);
  }

  const ReliefKernels& kernels = BestReliefKernels();
  const Neighborhood& around;
  Quantizer steps;
  double up;
  Index rowsAround;
  Index columnsAround;
  Range columns;
  Index totalCount = around.Nodes().columns.Size() + 2 * columnsAround + 1;
  Buffer<float> nothing{columns.Size(), Missing};
  Buffer<float> entering{columns.Size(), 0};
  Buffer<float> leaving{columns.Size(), 0};
  Buffer<std::uint64_t> sums{columns.Size(), 0};
  Buffer<std::uint64_t> counts{columns.Size(), 0};
  Buffer<std::uint64_t> sumTotals{totalCount, 0};
  Buffer<std::uint64_t> countTotals{totalCount, 0};
};

} // namespace

bool FindLocalRelief(const ReliefJob& job, int radius) {
  const Index reach = job.NodesIn(radius);
  return ForEachNeighborhood(
      job, reach, 1, [&](const Neighborhood& around, const Execution& share) {
        // Each band starts by adding up a square's rows, so bands are much taller than that.
        const Index height = std::min(std::max<Index>(512, 16 * reach),
                                      around.Nodes().rows.Size() / std::max(1, share.threads) + 1);
        return FindInTiles<SlidingSquare>(around.Tiles(around.Nodes().columns.Size(), height), 1,
                                          share, job, around, reach);
      });
}

} // namespace hillshade
