#pragma once

#include "Core/Occlusion/Rays.h"

namespace hillshade {

/// A ray that climbs toward the sun. Along a line, a height's level is gain * height + climb *
/// step, and ground is in shadow where an earlier level is above its own.
struct Climb {
  float gain;
  float climb;
  float step;
};

/// The highest level that each line has met, with the ground across it as far as the next lines.
/// A node between two lines thus finds exactly what its own ray meets at both their summits.
struct Summits {
  /// The line crossed a cell at `Fraction`; the tilts are those of that cell and its neighbours.
  enum Plane { Level, Step, Fraction, TiltBefore, Tilt, TiltAfter, PlaneCount };

  float* values;
  Index pitch;

  float* At(int plane, Index line) const { return values + plane * pitch + line; }
};

/// The vector code of shadows and horizons. These read and write whole vectors unless they say
/// otherwise.
struct RayKernels {
  /// Of exactly `rows` by `columns` values.
  void (*transpose)(const float* from, Index fromPitch, Index rows, Index columns, float* to,
                    Index toPitch);
  /// The steepest of the taps from each node; minus infinity if all are missing.
  void (*steepest)(const float* heights, const std::vector<Tap>& taps, Index count,
                   float* tangents);
  /// Raises exactly `count` lines to the ground at `fraction` between a node and the next.
  /// Missing ground counts as the height `lowest`.
  void (*raise)(const float* heights, float fraction, float lowest, const Climb&, Index count,
                const Summits&);
  /// Turns the near tangents into 1 in shadow, else 0. Node k lies between lines k and k + 1, at
  /// `fraction` from the latter.
  void (*hardShadows)(const float* heights, const Summits&, float fraction, const Climb&,
                      Index count, float* tangents);
  /// Raises the tangents to that of the lines' summits.
  void (*sightSummits)(const float* heights, const Summits&, float fraction, const Climb&,
                       Index count, float* tangents);
  /// Turns the horizon's tangents into the hidden share of a sun that is `width` degrees across.
  void (*softShadows)(float sunTangent, float width, Index count, float* tangents);
  /// Adds to exactly `count` sums the sine of the horizon above level, and its angle in degrees.
  /// Either may be null.
  void (*addHorizons)(const float* tangents, float factor, Index count, float* sines,
                      float* angles);
  /// Exactly `count` shares of 1 as shares of 255; NaN becomes 0.
  void (*toBytes)(const float* shares, Index count, std::uint8_t* bytes);
};

const RayKernels& BestRayKernels();

} // namespace hillshade
