#pragma once

#include "Core/Settings/Settings.h"
#include "Core/Slopes/SlopeRuns.h"

namespace hillshade {

/// How height, slope and aspect become the texture coordinates S and T. `heights` and `slopes` are
/// the values that give 0 and 1, in either order. If they are equal, everything gives 0.
struct TextureMap : TextureSettings {
  bool UsesHeight() const {
    return mode == TextureMode::Height || mode == TextureMode::HeightSlope;
  }
  bool UsesSlope() const { return mode != TextureMode::Height; }

  /// Throws an Error naming the first property that is out of range. Heights of 0 to 0 pass, as
  /// they stand for the data's.
  void Validate() const;

  /// Writes S and T for each node of `run`, NaN where data is missing, to its place in `pairs`.
  /// `field` holds the heights, in rows of `columns` nodes. The run needs no slopes unless the mode
  /// uses them.
  void Apply(const SlopeRun& run, const Field& field, Index columns, float* pairs) const;
};

} // namespace hillshade
