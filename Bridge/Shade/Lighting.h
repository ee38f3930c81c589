#pragma once

#include "Bridge/Shade/Measures.h"

namespace hillshade {

/// The measures that a light needs, once its sun is placed.
std::vector<Measure> MeasuresFor(const PlacedLight& placed);

/// The light on one terrain. It keeps whatever a change of the settings leaves as it was, so that
/// moving the sun does not find the sky view again. All ranks use it together.
class Lighting {
public:
  explicit Lighting(const Terrain& lit) : terrain(lit) {}

  /// Returns false, on every rank, if the work was abandoned. Lights given before are then void.
  bool Update(const LightSettings& settings, const SunClock& clock, const Execution& execution);

  /// As of the last update; without any shadows or sky view.
  const Light& Common() const { return light; }
  /// With those of one of the terrain's parts.
  Light On(const Part& part) const;

private:
  const Terrain& terrain;
  Light light{{}, {}};
  PlacedLight placed;
  std::vector<Measure> wanted;
  MeasureCache measures;
};

} // namespace hillshade
