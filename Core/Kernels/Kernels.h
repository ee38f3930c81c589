#pragma once

#include "Core/Base/Field.h"
#include "Core/Color/ColorTable.h"
#include "Core/Daylight/LightField.h"
#include "Core/Shade/Light.h"

#include <array>

namespace hillshade {

/// Rows are processed this many nodes at a time, so that the stages meet in the first-level cache.
constexpr Index ChunkSize = 1024;

/// Stored values that a later row will need, for a kernel to fetch from memory while it works.
struct Upcoming {
  const char* data = "";
  /// In bytes per node.
  Index stride = 0;

  const char* At(Index node) const { return data + node * stride; }
};

/// The 3x3 neighbourhoods of a run of nodes. Elements -1 and `count` of each row can be read; they
/// count as neighbours unless the step to them is 0.
template <class Real>
struct Stencil {
  const Real* rowBefore;
  const Real* row;
  const Real* rowAfter;
  /// Per node, along the row.
  const float* stepBefore;
  const float* stepAfter;
  /// NaN where a step is 0.
  const float* inverseSpan;
  float rowStepBefore;
  float rowStepAfter;
  /// Row-major, from the two derivatives to p and q.
  std::array<float, 4> toSlopes;
  Upcoming upcoming;

  Stencil From(Index node) const {
    return {rowBefore + node, row + node,
            rowAfter + node,  stepBefore + node,
            stepAfter + node, inverseSpan + node,
            rowStepBefore,    rowStepAfter,
            toSlopes,         {upcoming.At(node), upcoming.stride}};
  }
};

/// What differs in the light from node to node of a run. Null where nothing does.
struct LocalLight {
  /// The unit vector toward the sun: east, north and up.
  std::array<const float*, 3> sun = {};
  const Surroundings* surroundings = nullptr;
};

/// How a run of nodes faces: slopes p and q, or, with `up`, mean unit normals, which already
/// include the light's slope factor. `east` is NaN where data is missing.
struct Facing {
  const float* east = nullptr;
  const float* north = nullptr;
  const float* up = nullptr;
  /// Of this run.
  LightMasks masks = {};
  LocalLight local = {};
};

/// Per channel, then for the length of the whole tuple.
using ColorRanges = std::array<Interval, 5>;

/// The stages that work in the values' precision: float, or double for wide types.
template <class Real>
struct RealKernels {
  /// NaN where missing. Touches exactly `count` values.
  void (*loadRow)(const Field&, Index i, Index j, Index count, Real* values);
  void (*slopes)(const Stencil<Real>&, Gradient, Index count, float* p, float* q);
  /// Takes up to ChunkSize values.
  void (*mapColors)(const ColorTable&, const Real* values, Index count, Rgba* colors, Upcoming);
  /// Leaves out NaN. Reads exactly `count` values.
  Interval (*range)(const Real* values, Index count);
};

/// The vector code for one instruction set. Unless it says otherwise a kernel reads and writes
/// whole vectors, so its arguments live in Buffers.
struct Kernels {
  const char* instructionSet;
  RealKernels<float> narrow;
  RealKernels<double> wide;
  /// Takes up to ChunkSize nodes. Writes exactly `count` pixels, and as many shades unless `shade`
  /// is null.
  void (*shade)(const Light&, const Facing&, const Rgba* colors, Index count, Rgba* pixels,
                float* shade);
  /// The bytes that `slopes` by central differences, `mapColors` and `shade` give under one sun, in
  /// fewer passes. The colours are those of the heights in `table`, or without one `colors`.
  void (*shadeHeights)(const Light&, const Stencil<float>&, LightMasks, const ColorTable* table,
                       const Rgba* colors, Index count, Rgba* pixels, float* shade);
  /// Turns slopes into unit normals, in place.
  void (*normals)(double slopeFactor, Index count, float* east, float* north, float* up);
  /// Leaves out NaN.
  SlopeMoments (*moments)(const float* p, const float* q, Index count);
  /// Writes the `count` means of 2x2 blocks, leaving out NaN.
  void (*halve)(const float* firstRow, const float* secondRow, Index count, float* means);
  /// Between pixels and three planes of channels, NaN where transparent.
  void (*splitColors)(const Rgba* colors, Index count, float* const* channels);
  void (*joinColors)(const float* const* channels, Index count, Rgba* colors);
  /// Reads exactly `count` pixels.
  void (*colorRanges)(const Rgba* pixels, Index count, ColorRanges& ranges);

  template <class Real>
  const RealKernels<Real>& For() const {
    if constexpr (std::is_same_v<Real, float>) {
      return narrow;
    } else {
      return wide;
    }
  }
};

/// The kernels for the best instruction set that this processor has.
const Kernels& BestKernels();

/// Calls `visit` with a zero of the precision in which `field` is processed.
template <class Visitor>
decltype(auto) VisitPrecision(const Field& field, Visitor&& visit) {
  return field.IsWide() ? visit(double{}) : visit(float{});
}

} // namespace hillshade
