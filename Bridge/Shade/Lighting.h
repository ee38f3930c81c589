#pragma once

#include "Bridge/Shade/Generalization.h"
#include "Bridge/Shade/Measures.h"

namespace hillshade {

/// The rows that a node's light depends on. It also makes the source's passes that the light needs,
/// which cannot run while a strip is held.
Range HaloOfLight(const LightSettings& settings, const SunClock& clock, HeightSource& source);

/// The light on one terrain. It keeps whatever a change of the settings leaves as it was, so that
/// moving the sun does not find the sky view again. All ranks use it together.
class Lighting {
public:
  explicit Lighting(const Terrain& lit) : terrain(lit) {}

  /// Returns false, on every rank, if the work was abandoned. Lights given before are then void.
  bool Update(const LightSettings& settings, const SunClock& clock, const Execution& execution);
  /// The same without Daylight's surroundings, for a window that takes those of the whole.
  bool UpdateNearby(const LightSettings& settings, const SunClock& clock,
                    const Execution& execution);

  /// As of the last update; without any shadows or sky view.
  const Light& Common() const { return light; }
  /// With those of one of the terrain's parts.
  Light On(const Part& part) const;

private:
  const Terrain& terrain;
  Light light{{}, {}};
  PlacedLight placed;
  Generalization generalization;
  /// `terrain`, or that with generalised heights.
  const Terrain* shaded = nullptr;
  /// By region, for Daylight.
  std::vector<std::shared_ptr<const LightField>> surroundings;
  std::vector<Measure> wanted;
  MeasureCache measures;
};

} // namespace hillshade
