#include "Core/Light.h"

#include "Core/Types.h"

#include <cmath>

namespace hillshade {

Light::Light(const LightSettings& chosen, const SlopeStatistics& slopes) : settings(chosen) {
  constexpr double featurelessSlope = 0.05;
  const double natural = chosen.style == Style::Grdimage ? 1 : chosen.verticalExaggeration;
  stretched = chosen.contrast == Contrast::Stretched ||
              (chosen.contrast == Contrast::Auto && slopes.mean > 0 &&
               slopes.mean * std::abs(natural) < featurelessSlope);
  slopeFactor = stretched ? slopes.stretch : natural;

  const double azimuth = chosen.sunAzimuth * RadiansPerDegree;
  const double elevation =
      (chosen.style == Style::Grdimage ? 90 - chosen.sunElevation : chosen.sunElevation) *
      RadiansPerDegree;
  sun = {static_cast<float>(std::sin(azimuth) * std::cos(elevation)),
         static_cast<float>(std::cos(azimuth) * std::cos(elevation)),
         static_cast<float>(std::sin(elevation))};
}

double SuggestedExaggeration(const SlopeStatistics& slopes) {
  constexpr double clearSlope = 0.3;
  const double wanted = slopes.mean > 0 ? clearSlope / slopes.mean : 1;
  if (wanted < 2) {
    return 1;
  }
  const double decade = std::pow(10, std::floor(std::log10(wanted)));
  for (const double leading : {5.0, 3.0, 2.0}) {
    if (wanted >= leading * decade) {
      return leading * decade;
    }
  }
  return decade;
}

} // namespace hillshade
