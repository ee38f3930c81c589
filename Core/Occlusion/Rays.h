#pragma once

#include "Core/Geo/Ground.h"
#include "Core/Grid/Mosaic.h"

namespace hillshade {

/// One sample of a ray, between two nodes, as offsets from the node that the ray starts at. The
/// weighted sum of their heights above that node is the tangent of the sample's elevation.
struct Tap {
  std::array<Index, 2> offsets;
  std::array<float, 2> weights;
};

/// Parallel lines over a lattice, which come from one azimuth. They advance a node per step along
/// the major axis, and line L then lies at L + Whole(step) + Fraction(step) along the minor one.
class Rays {
public:
  /// For an even lattice whose ground metric is `scale`, with heights times `exaggeration`.
  Rays(const Grid& lattice, const SlopeScale& scale, double exaggeration, double azimuth);

  int Major() const { return major; }
  /// Turns a height difference over one step into the tangent of its angle.
  float Gain() const { return gain; }
  /// The ground length of one step, in height units, where the metric is `scale`.
  double StepLength(const SlopeScale& scale) const {
    const Point2 step = scale.OnGround(onMap);
    return std::sqrt(step[0] * step[0] + step[1] * step[1]);
  }
  /// How far along the lines the next node lies, in steps: on the major axis the way that the lines
  /// run, and on the minor one.
  Point2 Advance() const {
    return {1 - sideways * static_cast<double>(shift) / static_cast<double>(One), sideways};
  }
  /// The whole steps within `radius` cells.
  Index StepsWithin(double radius) const;

  Index Whole(Index step) const { return shift * step >> Bits; }
  float Fraction(Index step) const {
    return static_cast<float>(shift * step & (One - 1)) / static_cast<float>(One);
  }

  /// Converts an index along the major axis to a step, or back: it is negated if the lines run
  /// toward lower indices.
  Index Turned(Index index) const { return forward ? index : -index; }
  Range Turned(const Range& range) const {
    return forward ? range : Range{1 - range.end, 1 - range.begin};
  }

  /// The lines that are in `across` at some of `steps`. Here a line's place on the minor axis is
  /// rounded down to a node.
  Range LinesThrough(const Range& steps, const Range& across) const;
  /// The places on the minor axis that `lines` pass during `steps`.
  Range Crossed(const Range& steps, const Range& lines) const;
  /// Those of `steps` at which one of `lines` is in `across`.
  Range StepsOf(const Range& lines, const Range& steps, const Range& across) const;

  /// The first `count` samples toward the azimuth, in an array with a row of `pitch` for each step.
  std::vector<Tap> TapsInSlab(Index count, Index pitch) const;
  /// The sample `back` steps toward it, in an array of the lattice's rows, `pitch` apart.
  Tap TapAt(Index back, Index pitch) const {
    return TapAt(back, Turned(major == 1 ? pitch : 1), major == 1 ? 1 : pitch);
  }
  /// Turns the height differences from column to column and from row to row into the tangent by
  /// which a plane rises toward the azimuth.
  Point2 Uphill() const;

private:
  Tap TapAt(Index back, Index stepStride, Index minorStride) const;

  /// Fixed point gives each piece exactly the same lines.
  static constexpr int Bits = 24;
  static constexpr Index One = Index{1} << Bits;

  int major;
  bool forward;
  Index shift;
  float gain;
  double sideways;
  /// One step, in x and y.
  Point2 onMap;
};

} // namespace hillshade
