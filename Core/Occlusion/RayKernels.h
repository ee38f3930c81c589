#pragma once

#include "Core/Occlusion/Rays.h"

namespace hillshade {

/// A sunbeam whose elevation has the tangent `climb`. The "level" of ground at a step is gain *
/// height + climb * step: it names the beam that touches the ground there. Ground is in shadow if
/// any earlier step of its line has a higher level.
struct Climb {
  float gain;
  float climb;
  float step;
};

/// Such beams at one step: the sun's middle alone, or for soft shadows up to three across its disc.
struct Beams {
  std::array<float, 3> climbs;
  int count;
  float gain;
  float step;

  Climb operator[](int beam) const { return {gain, climbs[beam], step}; }
};

/// For each line, the point of highest level so far, and the sideways slopes of the ground there.
/// From those, a node between two lines finds the level on its own ray at both their summits.
struct Summits {
  /// One array each. The line crossed a cell at `Fraction`; tilts are the sideways slopes of that
  /// cell and its two neighbours. `Rank` is the level by which summits compete: that of a peak
  /// which the line passes within half a cell, so that it is kept for the rays that do cross it.
  enum Plane { Rank, Level, Step, Fraction, TiltBefore, Tilt, TiltAfter, PlaneCount };

  float* values;
  Index pitch;

  float* At(int plane, Index line) const { return values + plane * pitch + line; }
  /// Each beam's planes follow those of the one before.
  Summits Of(int beam) const { return {At(beam * PlaneCount, 0), pitch}; }
};

/// The vector code of shadows and horizons. These read and write whole vectors unless they say
/// otherwise.
struct RayKernels {
  /// Transposes exactly `rows` by `columns` values.
  void (*transpose)(const float* from, Index fromPitch, Index rows, Index columns, float* to,
                    Index toPitch);
  /// For each node, the largest tangent to any of the taps; minus infinity if all are missing.
  void (*steepest)(const float* heights, const std::vector<Tap>& taps, Index count,
                   float* tangents);
  /// Updates the summits of exactly `count` lines with the ground at `fraction` between a node and
  /// the next. Missing ground counts as the height `lowest`.
  void (*raise)(const float* heights, float fraction, float lowest, const Beams&, Index count,
                const Summits&);
  /// Turns the tangents from `steepest` into 1 if that ground or a summit shades the node, else 0.
  /// Node k lies between lines k and k + 1, at `fraction` from the latter.
  void (*hardShadows)(const float* heights, const Summits&, float fraction, const Climb&,
                      Index count, float* tangents);
  /// Likewise turns them into the hidden share of a sun that is `width` degrees across.
  void (*softShadows)(const float* heights, const Summits&, float fraction, const Beams&,
                      float sunTangent, float width, Index count, float* tangents);
  /// Lowers the sky view and the openness by `share` of what the horizon among the taps takes from
  /// them. Either may be null. See HorizonSearch for `rough`.
  void (*searchHorizons)(const float* heights, const std::vector<Tap>& taps, float share,
                         bool rough, Index count, float* skyView, float* openness);
  /// The same for exactly `count` horizons whose tangents are `factor` times those given.
  void (*takeHorizons)(const float* tangents, float factor, float share, Index count,
                       float* skyView, float* openness);
  /// Each node's central difference, from those `stride` away; one-sided beside a hole.
  void (*differences)(const float* heights, Index stride, Index count, float* values);
  void (*combine)(const float* first, const float* second, const Point2& factors, Index count,
                  float* sums);
  /// Adds SkyAbove the highest of the horizon, the plane and `lowest`, and the plane's square.
  void (*addSkyLight)(const float* horizons, const float* planes, float lowest, Index count,
                      float* sums, float* squares);
  /// Adds the shades at the taps that each node sees, each weighted by about the light that it
  /// would get from there, and adds the weights. `shades` are laid out like the heights.
  void (*gather)(const float* heights, const float* shades, const std::vector<Tap>& taps,
                 const float* planes, Index count, float* sums, float* weights);
  /// Scales exactly `count` values from 0..1 to 0..255; NaN becomes 0.
  void (*toBytes)(const float* shares, Index count, std::uint8_t* bytes);
};

const RayKernels& BestRayKernels();

} // namespace hillshade
