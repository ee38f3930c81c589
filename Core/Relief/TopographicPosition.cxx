#include "Core/Relief/LocalMeasures.h"

#include "Core/Base/Buffer.h"
#include "Core/Base/CacheLines.h"
#include "Core/Relief/ReliefKernels.h"

namespace hillshade {
namespace {

/// The squares of one component of the measure.
struct Squares {
  int component;
  /// In nodes, from the least up.
  std::vector<Index> radii;
};

/// Those whose radii in cells are the first `count` multiples of `step`.
Squares SquaresOf(const ReliefJob& job, int component, int step, int count) {
  std::vector<Index> radii;
  for (int multiple = 1; multiple <= count; ++multiple) {
    radii.push_back(job.NodesIn(multiple * step));
  }
  radii.erase(std::unique(radii.begin(), radii.end()), radii.end());
  return {component, radii};
}

/// Their radii are multiples of the least on any lattice.
Squares BroadSquares(const ReliefJob& job) {
  const Index most = job.NodesIn(PositionRadius);
  const Index step = std::max<Index>(1, most / 10);
  Squares squares = {0, {}};
  for (Index radius = step; radius <= most; radius += step) {
    squares.radii.push_back(radius);
  }
  return squares;
}

/// Some rows of a summed-area table of the ground around a tile, each in a slot. Entry i of a row
/// is for the nodes before column i of that ground, in the rows that were added to it.
class AreaTable {
public:
  /// For squares up to the radius `reach`, around tiles of up to `width` columns.
  AreaTable(const ReliefJob& job, const Neighborhood& ground, Index reach, Index width, Index slots)
      : around(ground), up(job.Up()), margin(reach), countBits(BitsToCount(job, reach)),
        // Both sums of the largest square must fit in AreaSums.
        steps(job.Heights(),
              std::ldexp(1, std::min({22, (62 - countBits) / 2, 61 - 2 * countBits}))),
        // With room for a whole vector after the last entry.
        pitch(PitchFor<std::uint64_t>(width + 2 * margin + 16)), memory(2 * pitch * slots) {}

  /// Begins a tile with those columns, and with nothing in `slot`.
  void Start(const Range& tile, Index slot) {
    columns = tile.Grown(margin);
    known = columns & around.Known().columns;
    std::fill_n(Row(slot).first, 2 * pitch, 0);
  }

  /// Gives the slot `to` the sums of `from` and one more row of the ground.
  /// Meanwhile it fetches the row `upcoming`.
  void Add(Index row, Index from, Index to, Index upcoming) const {
    if (!around.Known().rows.Holds(row)) {
      if (from != to) {
        std::copy_n(Row(from).first, 2 * pitch, Row(to).first);
      }
      return;
    }
    const Index skipped = known.begin - columns.begin + 1;
    const AreaSums sums = Row(to).From(skipped);
    around.Load({known, {row, row + 1}}, heights.Data());
    around.Prefetch({known, {upcoming, upcoming + 1}});
    kernels.addToTable(heights.Data(), steps, countBits, known.Size(), Row(from).From(skipped),
                       sums);
    for (std::uint64_t* line : {sums.first, sums.second}) {
      std::fill(line - skipped, line, 0);
      std::fill(line + known.Size(), line - skipped + pitch, std::uint64_t{line[known.Size() - 1]});
    }
  }

  /// Stores the scores of up to ScoreRun nodes. `slotsOf` gives for a radius the slots with the
  /// rows before its square, and with those up to the square's last.
  template <class SlotsOf>
  void Score(const Squares& squares, const Range& run, Index row, const SlotsOf& slotsOf) {
    corners.clear();
    for (const Index radius : squares.radii) {
      const auto [above, below] = slotsOf(radius);
      const Index left = run.begin - radius - columns.begin;
      corners.push_back({2 * above * pitch + left, 2 * below * pitch + left, 2 * radius + 1});
    }
    around.Load({run, {row, row + 1}}, heights.Data());
    around.Prefetch({run, Range{row, row + 1}.Moved(squares.radii.front())});
    kernels.largestScores(heights.Data(), Row(0), corners, steps, countBits, up, run.Size(),
                          values.Data());
    around.Store(run, row, values.Data(), squares.component);
  }

private:
  static int BitsToCount(const ReliefJob& job, Index radius) {
    double nodes = std::pow(2 * radius + 1, 2);
    if (job.nodesPerCell > 1) { // a raster is never a mere strip of the ground
      nodes = std::min(nodes, 3.0 * static_cast<double>(job.relief.mosaic.Bounds().Size()));
    }
    return std::max(12, std::ilogb(nodes) + 1);
  }

  AreaSums Row(Index slot) const {
    return {&memory[2 * slot * pitch], &memory[(2 * slot + 1) * pitch]};
  }

  const ReliefKernels& kernels = BestReliefKernels();
  const Neighborhood& around;
  double up;
  Index margin;
  int countBits;
  Quantizer steps;
  Index pitch;
  Buffer<std::uint64_t> memory;
  Buffer<float> heights{pitch, 0};
  Buffer<float> values{ScoreRun, 0};
  Range columns;
  Range known;
  std::vector<SquareRun> corners;
};

/// Finds the middle and the local scores down a tile, with a ring of the rows that their squares
/// span. One per thread.
class NearScoreFinder {
public:
  static constexpr Index Width = 400;
  static constexpr Index Height = 2048;

  NearScoreFinder(const ReliefJob& job, const Neighborhood& ground)
      : scales{SquaresOf(job, 1, 5, 10), SquaresOf(job, 2, 1, 5)}, margin(scales[0].radii.back()),
        slots(2 * margin + 2), table(job, ground, margin, Width, slots) {}

  void Find(const Box& tile) {
    const Index first = tile.rows.begin - margin;
    const auto slotBefore = [&](Index row) { return (row - first) % slots; };
    table.Start(tile.columns, 0);
    for (Index last = first; last < tile.rows.end + margin; ++last) {
      table.Add(last, slotBefore(last), slotBefore(last + 1), last + 1);
      if (const Index row = last - margin; row >= tile.rows.begin) {
        for (const Squares& squares : scales) {
          table.Score(squares, tile.columns, row, [&](Index radius) {
            return std::pair(slotBefore(row - radius), slotBefore(row + radius + 1));
          });
        }
      }
    }
  }

private:
  std::array<Squares, 2> scales;
  Index margin;
  Index slots;
  AreaTable table;
};

/// Finds the broad scores of a tile. As all radii are multiples of one step, rows that are a step
/// apart need the same few rows of the table. So it takes such a comb of rows at a time, and moves
/// the comb and those rows of the table down by one. One per thread.
class BroadScoreFinder {
public:
  static constexpr Index Width = 2048;
  static constexpr Index Height = 4096;

  BroadScoreFinder(const ReliefJob& job, const Neighborhood& ground)
      : known(ground.Known().rows), squares(BroadSquares(job)), step(squares.radii.front()),
        margin(squares.radii.back()),
        table(job, ground, margin, std::min(Width, ground.Nodes().columns.Size()),
              2 * (std::min(std::min(Height, ground.Nodes().rows.Size()) + 2 * margin,
                            known.Size() + 3 * step) /
                       step +
                   1)) {}

  void Find(const Box& tile) {
    // The teeth cover the squares, or else end where they never meet ground.
    const Index first =
        tile.rows.begin - std::min(margin, ((tile.rows.begin - known.begin) / step + 2) * step);
    const Index teeth = (std::min(tile.rows.end + margin, known.end + step) - first) / step + 1;
    // Each tooth has two slots, which take turns to hold the rows before it and those up to it.
    table.Start(tile.columns, 0);
    for (Index row = 0; row < (teeth - 1) * step; ++row) {
      table.Add(first + row, 2 * ((row + step - 1) / step), 2 * (row / step + 1), first + row + 1);
    }
    for (Index moved = 0; moved < std::min(step, tile.rows.Size()); ++moved) {
      const auto slotOf = [&](Index row, Index turn) {
        return 2 * std::clamp<Index>((row - first) / step, 0, teeth - 1) + (moved + turn) % 2;
      };
      for (Index row = first + moved; row < first + teeth * step; row += step) {
        table.Add(row, slotOf(row, 0), slotOf(row, 1), row + step);
      }
      for (Index column = tile.columns.begin; column < tile.columns.end; column += ScoreRun) {
        for (Index row = tile.rows.begin + moved; row < tile.rows.end; row += step) {
          table.Score(squares, Range{column, column + ScoreRun} & tile.columns, row,
                      [&](Index radius) {
                        return std::pair(slotOf(row - radius, 0), slotOf(row + radius, 1));
                      });
        }
      }
    }
  }

private:
  Range known;
  Squares squares;
  Index step;
  Index margin;
  AreaTable table;
};

/// Each tile first adds up the rows before it, so they are as tall as the threads allow.
template <class Finder>
bool FindScores(const ReliefJob& job, const Neighborhood& around, const Execution& execution) {
  const Index across = (around.Nodes().columns.Size() - 1) / Finder::Width + 1;
  const Index down = (std::max(1, execution.threads) - 1) / across + 1;
  const Index height =
      std::clamp<Index>(around.Nodes().rows.Size() / down + 1, 128, Finder::Height);
  return FindInTiles<Finder>(around.Tiles(Finder::Width, height), 4, execution, job, around);
}

} // namespace

bool FindTopographicPosition(const ReliefJob& job) {
  const auto find = [&](const Neighborhood& around, const Execution& execution) {
    return FindScores<BroadScoreFinder>(job, around, execution.Share(0, 2)) &&
           FindScores<NearScoreFinder>(job, around, execution.Share(1, 2));
  };
  return ForEachNeighborhood(job, job.NodesIn(PositionRadius), 3, find);
}

} // namespace hillshade
