#pragma once

#include "Bridge/Shade/Shading.h"
#include "Representations/Scene/Drawable.h"

namespace hillshade {

/// Decides the colours and the light of each part that a display draws: Baked, Live or solid.
class Looks {
public:
  /// `source` must outlive this.
  explicit Looks(Shading& source) : shading(source) {}

  /// Whether to shade while drawing, even if the input has finished colours.
  bool live = false;
  Rgba solid = White;

  /// Prepares the input, with any drape or slopes that its colours need. Collective.
  ColoredTerrain Prepare();

  /// Brings the light and the equalisation up to date. It is collective, so it belongs in an update
  /// and not in a frame. `scale` is what the heights are stretched by, along each axis.
  void Update(const ColoredTerrain& scene, const Point3& scale);

  /// For a part of the scene that was last updated.
  Look Of(const ColoredTerrain& scene, const Part& part);

private:
  Field BakedColors(const Terrain& terrain, const Part& part, const char* name) const;

  Shading& shading;
  /// Null if the scene needs no light.
  const Lighting* lighting = nullptr;
};

} // namespace hillshade
