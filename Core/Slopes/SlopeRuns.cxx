#include "Core/Slopes/SlopeRuns.h"

namespace hillshade {
namespace {

template <class Real>
struct RowScratch {
  explicit RowScratch(const Surface& surface) : cursor(surface, 0, surface.grid.columns.Size()) {}

  SlopeCursor<Real> cursor;
  Buffer<float> p{ChunkSize, 0};
  Buffer<float> q{ChunkSize, 0};
};

} // namespace

bool ForEachSlopeRun(const Surface& surface, const Execution& execution,
                     const SlopeRunVisitor& visit) {
  const Index columns = surface.grid.columns.Size();
  return ParallelFor(surface.grid.rows.Size(), columns, execution, [&] {
    return VisitPrecision(surface.grid.heights, [&](auto zero) -> Worker {
      auto scratch = std::make_shared<RowScratch<decltype(zero)>>(surface);
      return [&visit, columns, scratch](Index begin, Index end) {
        for (Index row = begin; row < end; ++row) {
          scratch->cursor.Seek(row);
          for (Index column = 0; column < columns; column += ChunkSize) {
            const Index count = std::min(ChunkSize, columns - column);
            scratch->cursor.Slopes(column, count, scratch->p.Data(), scratch->q.Data());
            visit({row * columns + column, count, scratch->p.Data(), scratch->q.Data()});
          }
        }
      };
    });
  });
}

bool ForEachSlopeRun(const MeshSlopes& slopes, Index nodes, const Execution& execution,
                     const SlopeRunVisitor& visit) {
  const Buffer<float> level(ChunkSize, 0); // for a cloud
  const auto run = [&](const Buffer<float>& values, Index first) {
    return values.Data() ? values.Data() + first : level.Data();
  };
  return ParallelFor((nodes + ChunkSize - 1) / ChunkSize, ChunkSize, execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      for (Index first = begin * ChunkSize; first < end * ChunkSize; first += ChunkSize) {
        visit({first, std::min(ChunkSize, nodes - first), run(slopes.east, first),
               run(slopes.north, first)});
      }
    };
  });
}

} // namespace hillshade
