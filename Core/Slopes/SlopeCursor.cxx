#include "Core/Slopes/SlopeCursor.h"

#include <algorithm>

namespace hillshade {
namespace {

/// Room for the left neighbour that keeps the row itself aligned.
constexpr Index Margin = 16;

} // namespace

template <class Real>
SlopeCursor<Real>::SlopeCursor(const Surface& terrain, Index firstColumn, Index columnCount)
    : surface(terrain), first(firstColumn), count(columnCount), stepBefore(count), stepAfter(count),
      inverseSpan(count) {
  const Field& heights = surface.grid.heights;
  readsInPlace =
      heights.type == (std::is_same_v<Real, float> ? ValueType::Float : ValueType::Double) &&
      heights.layout.columnStride == 1 && heights.noData.empty() && !heights.flags &&
      surface.grid.columns.Before(0).node == Axis::NoNode &&
      surface.grid.columns.After(surface.grid.columns.Size() - 1).node == Axis::NoNode;
  stencil.stepBefore = stepBefore.Data();
  stencil.stepAfter = stepAfter.Data();
  stencil.inverseSpan = inverseSpan.Data();
  UpdateMetric(0);
  for (Slot& slot : slots) {
    slot.values = Buffer<Real>(Margin + count + 1, Missing);
  }
  for (Index k = 0; k < count; ++k) {
    stepBefore[k] = static_cast<float>(surface.grid.columns.Before(first + k).step);
    stepAfter[k] = static_cast<float>(surface.grid.columns.After(first + k).step);
    inverseSpan[k] =
        stepBefore[k] == 0 || stepAfter[k] == 0 ? Missing : 1 / (stepBefore[k] + stepAfter[k]);
  }
}

template <class Real>
const Real* SlopeCursor<Real>::Fetch(Index row, const std::array<Index, 3>& needed) {
  const Grid& grid = surface.grid;
  // The kernels read a little before and after a row, so the first and last rows must be copied.
  if (readsInPlace && row > 0 &&
      (grid.rows.Size() - 1 - row) * grid.columns.Size() >= LongestVector) {
    return static_cast<const Real*>(grid.heights.data) + grid.heights.layout.At(first, row);
  }
  auto slot = std::find_if(slots.begin(), slots.end(), [&](const Slot& s) { return s.row == row; });
  if (slot != slots.end()) {
    return slot->values.Data() + Margin;
  }
  // Reuse a slot whose row is not needed, or is also in an earlier slot. There is always one.
  slot = std::find_if(slots.begin(), slots.end(), [&](const Slot& s) {
    const auto holdsSameRow = [&](const Slot& other) { return other.row == s.row; };
    return std::find(needed.begin(), needed.end(), s.row) == needed.end() ||
           &*std::find_if(slots.begin(), slots.end(), holdsSameRow) != &s;
  });
  slot->row = row;
  Real* values = slot->values.Data() + Margin;
  if (row == Axis::NoNode) {
    std::fill_n(values - 1, count + 2, Missing);
    return values;
  }
  const auto edge = [&](Index column) {
    return column == Axis::NoNode ? Missing : static_cast<Real>(grid.HeightAt(column, row));
  };
  if (grid.Holds(first, row)) {
    kernels.loadRow(grid.heights, first, row, count, values);
  } else {
    std::generate_n(values, count, [&, column = first]() mutable { return edge(column++); });
  }
  values[-1] = edge(grid.columns.Before(first).node);
  values[count] = edge(grid.columns.After(first + count - 1).node);
  return values;
}

template <class Real>
void SlopeCursor<Real>::UpdateMetric(Index row) {
  const Grid& grid = surface.grid;
  SlopeScale scale;
  if (!surface.ground.VariesAlong(grid)) {
    scale = surface.ground.ScaleAt(grid.Position(first, row));
  } else if (!nodeScales[0].Data() || surface.ground.steps || grid.alongColumn[1] != 0) {
    for (Buffer<float>& part : nodeScales) {
      if (!part.Data()) {
        part = Buffer<float>(count);
      }
    }
    surface.ground.ScalesAlongRow(
        grid, row, first, count,
        {nodeScales[0].Data(), nodeScales[1].Data(), nodeScales[2].Data()});
  }
  const auto toWorld = grid.ToWorldGradient();
  for (int axis = 0; axis < 2; ++axis) {
    const Point2 slopes = scale.SlopesOf(toWorld[axis], toWorld[2 + axis]);
    stencil.toSlopes[axis] = static_cast<float>(slopes[0]);
    stencil.toSlopes[2 + axis] = static_cast<float>(slopes[1]);
  }
}

template <class Real>
void SlopeCursor<Real>::Seek(Index row) {
  const Axis::Neighbor before = surface.grid.rows.Before(row);
  const Axis::Neighbor after = surface.grid.rows.After(row);
  const std::array<Index, 3> needed = {before.node, row, after.node};
  stencil.rowBefore = Fetch(before.node, needed);
  stencil.row = Fetch(row, needed);
  stencil.rowAfter = Fetch(after.node, needed);
  stencil.rowStepBefore = static_cast<float>(before.step);
  stencil.rowStepAfter = static_cast<float>(after.step);
  if (surface.ground.VariesWithX() || surface.ground.VariesWithY()) {
    UpdateMetric(row);
  }

  const Field& heights = surface.grid.heights;
  const Index bytes = VisitType(heights.type, [](auto zero) { return Index{sizeof zero}; });
  const Index upcomingRow = std::min(row + 2, surface.grid.rows.Size() - 1);
  stencil.upcoming.data =
      static_cast<const char*>(heights.data) + heights.layout.At(first, upcomingRow) * bytes;
  stencil.upcoming.stride = heights.layout.columnStride * bytes;
}

template <class Real>
void SlopeCursor<Real>::Slopes(Index offset, Index length, float* p, float* q,
                               bool prefetch) const {
  Stencil<Real> run = stencil.From(offset);
  run.upcoming = prefetch ? run.upcoming : Upcoming();
  kernels.slopes(run, surface.gradient, length, p, q);
  if (!nodeScales[0].Data()) {
    return;
  }
  const float* east = nodeScales[0].Data() + offset;
  const float* north = nodeScales[1].Data() + offset;
  const float* shear = nodeScales[2].Data() + offset;
  for (Index k = 0; k < length; ++k) {
    p[k] = p[k] * east[k] + q[k] * shear[k];
    q[k] *= north[k];
  }
}

template class SlopeCursor<float>;
template class SlopeCursor<double>;

} // namespace hillshade
