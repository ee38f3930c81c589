#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Geo/Ground.h"
#include "Core/Grid/Grid.h"
#include "Core/Kernels/Kernels.h"

namespace hillshade {

/// A grid with all that its slopes depend on.
struct Surface {
  Grid grid;
  Ground ground;
  Gradient gradient = Gradient::Central;
};

/// Gives the slopes of any row between two columns, from full-resolution neighbours. It converts
/// three rows at a time and keeps those that the next row needs. One per thread.
template <class Real>
class SlopeCursor {
public:
  SlopeCursor(const Surface& terrain, Index firstColumn, Index columnCount);

  void Seek(Index row);

  /// The current row from the first column on; not finite where missing.
  const Real* Heights() const { return stencil.row; }

  /// `offset` counts from the first column. `p` and `q` are Buffers.
  void Slopes(Index offset, Index length, float* p, float* q, bool prefetch = true) const;

  /// The current row's, from `offset` on.
  Stencil<Real> StencilFrom(Index offset) const { return stencil.From(offset); }
  /// Whether central differences on that stencil are all that there is to the slopes.
  bool IsPlain() const { return surface.gradient == Gradient::Central && !nodeScales[0].Data(); }

private:
  struct Slot {
    Buffer<Real> values;
    Index row = Axis::NoNode;
  };

  const Real* Fetch(Index row, const std::array<Index, 3>& needed);
  void UpdateMetric(Index row);

  const Surface& surface;
  const RealKernels<Real>& kernels = BestKernels().For<Real>();
  Index first;
  Index count;
  bool readsInPlace;
  std::array<Slot, 3> slots;
  Buffer<float> stepBefore;
  Buffer<float> stepAfter;
  Buffer<float> inverseSpan;
  /// The parts of each node's SlopeScale, only where that changes along a row.
  std::array<Buffer<float>, 3> nodeScales;
  Stencil<Real> stencil{};
};

extern template class SlopeCursor<float>;
extern template class SlopeCursor<double>;

} // namespace hillshade
