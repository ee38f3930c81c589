#pragma once

#include "Bridge/Shade/MeasureCache.h"
#include "Core/Occlusion/Occlusion.h"

namespace hillshade {

/// Bytes: 0 in full sun, 255 in full shadow.
constexpr const char* ShadowMask = "shadow";
/// The sun is taken in up to `strips` strips.
Measure MeasureShadow(const PlacedLight& light, int strips = 1);

/// One of the means of horizons, of which `range` is spread over 0..255 in `array`.
struct MeanAsBytes {
  float* HorizonMeans::*mean;
  Interval range;
  std::string array;
};

/// Fills those arrays of `cache`, as a measure's `compute` does.
bool FindHorizonBytes(const Terrain& terrain, HorizonSearch search,
                      const std::vector<MeanAsBytes>& outputs, const MeasureCache& cache,
                      const Execution& execution);

/// Bytes: 255 times (1 - `mean`), which is the sky view or the sky light.
constexpr const char* HiddenSkyMask = "hidden_sky";
Measure MeasureHiddenSky(const HorizonSearch& search, float* HorizonMeans::*mean);

/// The arrays that fill LightMasks, in its order.
constexpr std::array<const char*, LightMasks::Count> MaskNames = {
    ShadowMask, HiddenSkyMask, "first_tone", "second_tone", "third_tone", "fourth_tone"};

/// Floats, as in HorizonMeans. `arrays` may name "sky_view" and "openness".
Measure MeasureHorizons(std::vector<std::string> arrays, const HorizonSearch& search);

/// Floats: "negative_openness", the openness of the ground turned upside down.
Measure MeasureNegativeOpenness(HorizonSearch search);

/// Floats, in degrees. `arrays` may name "slope" and "aspect".
Measure MeasureAngles(std::vector<std::string> arrays);

} // namespace hillshade
