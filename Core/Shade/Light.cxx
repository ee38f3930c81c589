#include "Core/Shade/Light.h"

#include "Core/Base/Types.h"
#include "Core/Shade/FaintStyles.h"

#include <cmath>

namespace hillshade {
namespace {

/// Rounds to 16 bits below `unit`. Sums differ in their last digits with the number of threads or
/// ranks, and the picture must not.
double Rounded(double value, double unit) {
  const double grain = std::exp2(std::floor(std::log2(unit)) - 16);
  return std::round(value / grain) * grain;
}

/// The factor and the offset that turn the sun-facing slope into its standard score.
std::array<float, 2> StandardScore(const SlopeMoments& sums, double east, double north) {
  const double mean = -(sums.p * east + sums.q * north) / sums.count;
  const double squares =
      sums.pp * east * east + 2 * sums.pq * east * north + sums.qq * north * north;
  const double deviation = std::sqrt((squares - sums.count * mean * mean) / (sums.count - 1));
  // On a plane the deviation is only rounding error.
  if (!(deviation > 1e-5 * std::sqrt((sums.pp + sums.qq) / sums.count))) {
    return {0, 0};
  }
  const double spread = Rounded(deviation, deviation);
  return {static_cast<float>(1 / spread), static_cast<float>(-Rounded(mean, spread) / spread)};
}

SlopeSpread SpreadOf(const SlopeMoments& sums, double slopeFactor) {
  const auto covariance = [&](double products, double first, double second) {
    return (products - first * second / sums.count) / (sums.count - 1);
  };
  const double eastVariance = covariance(sums.pp, sums.p, sums.p);
  const double variance = eastVariance + covariance(sums.qq, sums.q, sums.q);
  if (!(variance > 1e-10 * (sums.pp + sums.qq) / sums.count)) {
    return {};
  }
  const double deviation = Rounded(std::sqrt(variance), std::sqrt(variance));
  const auto rounded = [](double value) { return static_cast<float>(Rounded(value, 1)); };
  const double perSum = (slopeFactor < 0 ? 1 : -1) / (sums.count * deviation);
  return {static_cast<float>(1 / (deviation * std::abs(slopeFactor))), rounded(sums.p * perSum),
          rounded(sums.q * perSum), rounded(eastVariance / variance),
          rounded(covariance(sums.pq, sums.p, sums.q) / variance)};
}

/// Each channel is balanced so that the two lights add up to 1 on level ground.
std::array<std::array<float, 3>, 2> TintsOf(const LightSettings& settings) {
  std::array<std::array<float, 3>, 2> tints{};
  for (int channel = 0; channel < 3; ++channel) {
    RequireWithin("SunColor", settings.sunColor[channel], 0, 1);
    RequireWithin("SkyColor", settings.skyColor[channel], 0, 1);
    const auto linear = [channel](const std::array<double, 3>& color) {
      return std::pow((color[channel] + 0.055) / 1.055, 2.4);
    };
    const double sun = linear(settings.sunColor);
    const double sky = linear(settings.skyColor);
    const double level = sun + settings.ambient * (sky - sun);
    tints[0][channel] = static_cast<float>(sun / level - 1);
    tints[1][channel] = static_cast<float>(sky / level - 1);
  }
  return tints;
}

} // namespace

Light::Light(const LightSettings& chosen, const SlopeStatistics& slopes) {
  settings = chosen;
  constexpr double featurelessSlope = 0.05;
  const Style style = chosen.style;
  const bool isGrdimage = style == Style::Grdimage || style == Style::Brightness;
  const double natural = isGrdimage || style == Style::VAT ? 1 : chosen.verticalExaggeration;
  // VAT's presets are for true slopes.
  const bool canStretch = style != Style::VAT && !ShowsOneMeasure(style);
  stretched = canStretch && (style == Style::Linear || chosen.contrast == Contrast::Stretched ||
                             (chosen.contrast == Contrast::Auto && slopes.mean > 0 &&
                              slopes.mean * std::abs(natural) < featurelessSlope));
  slopeFactor = stretched ? slopes.stretch : natural;

  const double east = std::sin(chosen.sunAzimuth * RadiansPerDegree);
  const double north = std::cos(chosen.sunAzimuth * RadiansPerDegree);
  const double elevation =
      (isGrdimage ? 90 - chosen.sunElevation : chosen.sunElevation) * RadiansPerDegree;
  bearing = {static_cast<float>(east), static_cast<float>(north)};
  sun = {static_cast<float>(east * std::cos(elevation)),
         static_cast<float>(north * std::cos(elevation)), static_cast<float>(std::sin(elevation))};
  level = static_cast<float>(std::cos(elevation));
  // Night falls as the sun's disc sets. Cast shadows know which summits see it for longer, so with
  // them it waits for the end of civil twilight.
  const auto sine = [](double degrees) {
    return static_cast<float>(std::sin(degrees * RadiansPerDegree));
  };
  dusk = CastsShadows(chosen) ? std::array{sine(-4), sine(-6)} : std::array{sine(0), sine(-0.27)};

  settings.draft = chosen.draft && style == Style::Daylight;
  if (style == Style::Daylight) {
    // Its shadows and its sky belong to the same ground as its slopes.
    settings.verticalExaggeration = slopeFactor;
    settings.contrast = Contrast::Natural;
    tints = TintsOf(chosen);
  } else if (style == Style::Linear) {
    const double flat = std::sin(elevation) / std::sqrt(2);
    ramp = {static_cast<float>((1 - flat) * std::sqrt(2) * std::cos(elevation)),
            static_cast<float>(flat)};
  } else if (style == Style::Grdgradient && slopeFactor != 0) {
    // slopeFactor cancels out of a standard score, but for its sign. It is still applied, and
    // undone here, so that coarse tiles can reuse their mean normals.
    ramp = StandardScore(slopes.moments, east, north);
    ramp = {static_cast<float>(ramp[0] / std::abs(slopeFactor)),
            slopeFactor < 0 ? -ramp[1] : ramp[1]};
    spread = SpreadOf(slopes.moments, slopeFactor);
  }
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
