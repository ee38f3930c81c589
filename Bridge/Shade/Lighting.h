#pragma once

#include "Bridge/Data/GeoLocation.h"
#include "Core/Occlusion/Occlusion.h"

namespace hillshade {

/// The light on one terrain. It keeps whatever a change of the settings leaves as it was, so that
/// moving the sun does not find the sky view again. All ranks use it together.
class Lighting {
public:
  explicit Lighting(const Terrain& lit) : terrain(lit) {}

  /// Returns false, on every rank, if the work was abandoned. Lights given before are then void.
  bool Update(LightSettings settings, const SunClock& clock, const Execution& execution);

  /// As of the last update; without any shadows or sky view.
  const Light& Common() const { return light; }
  /// With those of one of the terrain's parts.
  Light On(const Part& part) const;

  Point2 Location() const { return location; }
  Occlusion& GetOcclusion();

private:
  using Bytes = std::vector<Buffer<std::uint8_t>>;

  void Allocate(Bytes& buffers) const;
  bool UpdateShadows(const Sunlight& wanted, const Execution& execution);
  bool UpdateSky(const HorizonSearch& wanted, const Execution& execution);

  const Terrain& terrain;
  Light light{{}, {}};
  Point2 location = {Missing, Missing};
  std::optional<GeoLocation> site;
  std::optional<SlopeMoments> moments;
  std::optional<Occlusion> occlusion;
  std::optional<Sunlight> shadowsFor;
  Bytes shadows;
  std::optional<HorizonSearch> skyFor;
  Bytes hiddenSky;
};

/// The sums over the given runs of each row of a part. A mesh has one row.
SlopeMoments MomentsOf(const Part& part,
                       const std::function<std::vector<Range>(Index row)>& runsOf);

} // namespace hillshade
