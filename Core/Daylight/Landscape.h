#pragma once

#include "Core/Daylight/CoarseGround.h"
#include "Core/Daylight/LightField.h"
#include "Core/Occlusion/Shadows.h"
#include "Core/Shade/Bake.h"

#include <mutex>

namespace hillshade {

/// Finds the smooth parts of Daylight on the coarse ground: the far horizon and bounced light.
/// Each rank does all of it, and gets the same.
class Landscape {
public:
  Landscape(CoarseGround samples, const Ground& ground);
  Landscape(const Landscape&) = delete;
  Landscape& operator=(const Landscape&) = delete;

  /// `sun` casts the shadows of `light`. The last field is kept. Any thread may call it.
  std::shared_ptr<const LightField> FieldFor(const Light& light, const Sunlight& sun, int threads);

private:
  /// A value per node of the lattice, within a margin as wide as any ray is long.
  struct Padded {
    Padded(const Grid& lattice, Index margin, float outside);
    float* Row(Index row) const { return values.Data() + (row + rim) * pitch + rim; }

    Index rim;
    Index pitch;
    Buffer<float> values;
  };
  /// The sun-independent values of a node.
  struct Sky {
    float far;
    /// Of what hides the sky, the share that is ground and not the void beyond the map's edge.
    float ground;
  };
  class Fan;

  void WrapAroundGlobe(const Padded& plane) const;
  void FindSky(double exaggeration, const Execution& execution);
  /// Lights the lattice itself, and leaves the result in `shades`.
  Buffer<std::uint8_t> Illuminate(Light light, const Sunlight& sun, const Execution& execution);
  void FillHoles(const LightField& field) const;

  CoarseGround coarse;
  Surface surface;
  Index columns;
  Index rows;
  std::optional<EvenHeights> relief;
  Padded heights;
  Padded shades;
  std::optional<double> skyExaggeration;
  Buffer<Sky> skies;
  Buffer<std::uint8_t> hiddenSky;
  std::mutex guard;
  std::optional<Light> lastLight;
  std::shared_ptr<const MapField> lastSuns;
  std::shared_ptr<const LightField> lastField;
};

} // namespace hillshade
