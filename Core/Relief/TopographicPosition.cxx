#include "Core/Relief/LocalMeasures.h"

#include "Core/Base/Buffer.h"
#include "Core/Relief/ReliefKernels.h"

namespace hillshade {
namespace {

/// The squares of one component, whose radii in cells are the first `count` multiples of `step`.
struct Squares {
  Squares(const ReliefJob& job, int index, int step, int count)
      : component(index), spacing(job.NodesIn(step)) {
    for (int multiple = 1; multiple <= count; ++multiple) {
      radii.push_back(job.NodesIn(multiple * step));
    }
    radii.erase(std::unique(radii.begin(), radii.end()), radii.end());
    double mostNodes = std::pow(2 * radii.back() + 1, 2);
    if (job.nodesPerCell > 1) { // a raster is never a mere strip of the ground
      mostNodes = std::min(mostNodes, 3.0 * static_cast<double>(job.relief.mosaic.Bounds().Size()));
    }
    countBits = std::max(12, std::ilogb(mostNodes) + 1);
  }

  /// Both sums of the largest square must fit in AreaSums.
  double MostSteps() const {
    return std::ldexp(1, std::min({22, (62 - countBits) / 2, 61 - 2 * countBits}));
  }

  int component;
  Index spacing;
  std::vector<Index> radii;
  int countBits;
};

/// Finds a tile's scores from a summed-area table of the ground around it. One per thread.
class ScoreFinder {
public:
  ScoreFinder(const ReliefJob& job, const Neighborhood& ground, const Squares& wanted,
              const Box& largest)
      : around(ground), squares(wanted), steps(job.Heights(), squares.MostSteps()), up(job.Up()),
        margin(squares.radii.back()), pitch(largest.columns.Size() + 2 * margin + 1),
        rows(std::min(largest.rows.Size() + 2 * margin, around.Known().rows.Size()) + 1) {}

  void Find(const Box& tile) {
    const Box area = {tile.columns.Grown(margin), tile.rows.Grown(margin) & around.Known().rows};
    AddUp(area);
    std::vector<SquareRun> runs;
    for (Index first = tile.columns.begin; first < tile.columns.end; first += ScoreRun) {
      const Range run = Range{first, first + ScoreRun} & tile.columns;
      // Rows that are `spacing` apart read the same rows of the table, which are then in the cache.
      for (Index start = 0; start < squares.spacing; ++start) {
        for (Index row = tile.rows.begin + start; row < tile.rows.end; row += squares.spacing) {
          around.Load({run, {row, row + 1}}, heights.Data());
          runs.clear();
          for (const Index radius : squares.radii) {
            const auto before = [&](Index end) {
              return (std::clamp(end, area.rows.begin, area.rows.end) - area.rows.begin) * pitch +
                     first - radius - area.columns.begin;
            };
            runs.push_back({before(row - radius), before(row + radius + 1), 2 * radius + 1});
          }
          kernels.largestScores(heights.Data(), table, runs, steps, squares.countBits, up,
                                run.Size(), values.Data());
          around.Store(run, row, values.Data(), squares.component);
        }
      }
    }
  }

private:
  /// Entry (i, j) of the table is for the nodes before column i and row j of `area`.
  void AddUp(const Box& area) const {
    const Range known = area.columns & around.Known().columns;
    const Index skipped = known.begin - area.columns.begin + 1;
    const Index count = known.Size();
    const AreaSums nodes = {own.Data(), own.Data() + pitch + LongestVector};
    std::fill_n(table.first, pitch, 0);
    std::fill_n(table.second, pitch, 0);
    for (Index row = 0; row < area.rows.Size(); ++row) {
      around.Load({known, Range{row, row + 1}.Moved(area.rows.begin)}, heights.Data());
      kernels.moments(heights.Data(), steps, squares.countBits, count, nodes);
      const AreaSums above = table.From(row * pitch + skipped);
      const AreaSums sums = above.From(pitch);
      std::uint64_t first = 0;
      std::uint64_t second = 0;
      for (Index k = 0; k < count; ++k) {
        sums.first[k] = above.first[k] + (first += nodes.first[k]);
        sums.second[k] = above.second[k] + (second += nodes.second[k]);
      }
      for (std::uint64_t* line : {sums.first, sums.second}) {
        std::fill(line - skipped, line, 0);
        std::fill(line + count, line - skipped + pitch, std::uint64_t{line[count - 1]});
      }
    }
  }

  const ReliefKernels& kernels = BestReliefKernels();
  const Neighborhood& around;
  const Squares& squares;
  Quantizer steps;
  double up;
  Index margin;
  Index pitch;
  Index rows;
  Buffer<std::uint64_t> memory{2 * pitch * rows};
  AreaSums table = {memory.Data(), memory.Data() + pitch* rows};
  Buffer<std::uint64_t> own{2 * pitch + LongestVector};
  Buffer<float> heights{pitch, 0};
  Buffer<float> values{ScoreRun, 0};
};

} // namespace

bool FindTopographicPosition(const ReliefJob& job) {
  const std::array<Squares, 3> scales = {Squares(job, 0, PositionRadius / 10, 10),
                                         Squares(job, 1, 5, 10), Squares(job, 2, 1, 5)};
  const auto find = [&](const Neighborhood& around, const Execution& execution) {
    return std::all_of(scales.begin(), scales.end(), [&](const Squares& squares) {
      Execution share = execution.Share(squares.component, 3);
      // Each thread's table may take 100 MB.
      share.threads = std::clamp(share.threads, 1, 16);
      const Index margin = squares.radii.back();
      const Index width = std::max<Index>(512, 2 * margin + 24);
      const Index across = (around.Nodes().columns.Size() + width - 1) / width;
      const Index height = std::min(std::max<Index>(64, std::min(10 * margin, 2 * width)),
                                    around.Nodes().rows.Size() * across / share.threads + 1);
      const Box largest =
          around.Nodes() & Box{{0, width}, {0, height}}.Moved(around.Nodes().columns.begin,
                                                              around.Nodes().rows.begin);
      return FindInTiles<ScoreFinder>(around.Tiles(width, height), 4, share, job, around, squares,
                                      largest);
    });
  };
  return ForEachNeighborhood(job, scales[0].radii.back(), 3, find);
}

} // namespace hillshade
