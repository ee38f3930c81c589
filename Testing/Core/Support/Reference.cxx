#include "Testing/Core/Support/Reference.h"

#include <hwy/targets.h>

namespace hillshade::reference {
namespace {

double Derivative(const Surface& surface, Index i, Index j, bool alongRow) {
  const Grid& grid = surface.grid;
  const Axis& along = alongRow ? grid.columns : grid.rows;
  const Axis& across = alongRow ? grid.rows : grid.columns;
  const auto sum = [&](Index lines) {
    Point2 riseAndRun = {0, 0};
    for (Index line = -lines; line <= lines; ++line) {
      std::vector<Point2> present;
      for (Index step = -1; step <= 1; ++step) {
        const Index a = (alongRow ? i : j) + step;
        const Index b = (alongRow ? j : i) + line;
        const bool inside = a >= 0 && a < along.Size() && b >= 0 && b < across.Size();
        const double height = !inside    ? Missing
                              : alongRow ? grid.heights.At(a, b)
                                         : grid.heights.At(b, a);
        if (!std::isnan(height)) {
          present.push_back({height, along[a]});
        }
      }
      for (int part = 0; part < 2 && !present.empty(); ++part) {
        riseAndRun[part] += (line == 0 ? 2 : 1) * (present.back()[part] - present.front()[part]);
      }
    }
    return riseAndRun;
  };
  const Point2 total = surface.gradient == Gradient::Horn || sum(0)[1] == 0 ? sum(1) : sum(0);
  return total[1] == 0 ? 0 : total[0] / total[1];
}

double Incidence(double azimuth, double elevation, double p, double q) {
  const double a = azimuth * RadiansPerDegree;
  const double e = elevation * RadiansPerDegree;
  return (std::sin(e) - (p * std::sin(a) + q * std::cos(a)) * std::cos(e)) /
         std::sqrt(1 + p * p + q * q);
}

} // namespace

Point2 Slopes(const Surface& surface, Index i, Index j) {
  const Grid& grid = surface.grid;
  if (std::isnan(grid.heights.At(i, j))) {
    return {Missing, Missing};
  }
  // Solves gradient . alongRow = di and gradient . alongColumn = dj.
  const double di = Derivative(surface, i, j, true);
  const double dj = Derivative(surface, i, j, false);
  const auto [a, b] = grid.alongRow;
  const auto [c, d] = grid.alongColumn;
  const SlopeScale scale = surface.ground.ScaleAt(grid.Position(i, j)[1]);
  return {scale.east * (di * d - dj * b) / (a * d - b * c),
          scale.north * (dj * a - di * c) / (a * d - b * c)};
}

double Shade(const LightSettings& light, double p, double q) {
  const double elevation = light.sunElevation * RadiansPerDegree;
  if (light.style == Style::Grdimage || light.style == Style::Brightness) {
    const double mirrored = Incidence(light.sunAzimuth, 90 - light.sunElevation, p, q);
    return 2 / Pi * std::atan(light.gain * (mirrored - std::cos(elevation)));
  }
  const auto facing = [&] {
    return -(p * std::sin(light.sunAzimuth * RadiansPerDegree) +
             q * std::cos(light.sunAzimuth * RadiansPerDegree));
  };
  if (light.style == Style::Linear) {
    const double flat = std::sin(elevation) / std::sqrt(2);
    return std::clamp(flat + (1 - flat) * std::sqrt(2) * facing() * std::cos(elevation), 0.0, 1.0);
  }
  if (light.style == Style::Grdgradient) {
    return 2 / Pi * std::atan(facing());
  }
  p *= light.verticalExaggeration;
  q *= light.verticalExaggeration;
  const double cosine = Incidence(light.sunAzimuth, light.sunElevation, p, q);
  const double slope = std::hypot(p, q);
  const double tilt = std::atan(slope) / (Pi / 2);
  const auto from = [&](double azimuth) {
    return std::max(Incidence(azimuth, light.sunElevation, p, q), 0.0);
  };
  switch (light.style) {
  case Style::Multidirectional:
    return slope == 0 ? std::sin(elevation)
                      : ((p + q) * (p + q) / 2 * from(225) + p * p * from(270) +
                         (p - q) * (p - q) / 2 * from(315) + q * q * from(360)) /
                            (2 * slope * slope);
  case Style::Combined:
    return std::max(0.0, 1 - std::acos(std::min(cosine, 1.0)) / (Pi / 2) * tilt);
  case Style::Igor:
    return slope == 0 ? 1 : 1 - tilt * std::acos(std::clamp(facing() / slope, -1.0, 1.0)) / Pi;
  case Style::Slope:
    return 1 - tilt;
  default:
    break;
  }
  const double reflected = 2 * cosine / std::sqrt(1 + p * p + q * q) - std::sin(elevation);
  const double highlight =
      cosine > 0 && reflected > 0 ? std::pow(reflected, light.specularPower) : 0;
  return light.style == Style::Off ? 1 : std::max(cosine, 0.0) + light.specular * highlight;
}

std::array<double, 3> Blend(const LightSettings& light, Rgba color, double shade) {
  std::array<double, 3> rgb{};
  for (int channel = 0; channel < 3; ++channel) {
    rgb[channel] = ChannelOf(color, channel);
  }
  const double value = *std::max_element(rgb.begin(), rgb.end());
  const double chroma = value - *std::min_element(rgb.begin(), rgb.end());
  const double t = std::abs(shade);
  const double newValue =
      (1 - t) * value + t * 255 * (shade > 0 ? light.litValue : light.shadedValue);
  for (double& channel : rgb) {
    if (light.style == Style::Brightness) {
      channel *= std::min(1 + (1 - light.ambient) * shade, 255 / std::max(value, 1.0));
    } else if (light.style != Style::Grdimage && light.style != Style::Grdgradient) {
      channel = std::min(255.0, channel * (light.ambient + (1 - light.ambient) * shade));
    } else if (chroma == 0) {
      channel = newValue;
    } else {
      const double saturation =
          (1 - t) * chroma / value + t * (shade > 0 ? light.litSaturation : light.shadedSaturation);
      channel = newValue * (1 - saturation * (value - channel) / chroma);
    }
  }
  return rgb;
}

ColorMap CoastMap(double low, double high) {
  return {[=](double value) {
            return value < 0 ? PackFractions(0.1, 0.8 - 0.6 * std::min(1.0, value / low), 0.9)
                             : PackFractions(0.3 + 0.7 * value / high, 0.7, 0.2);
          },
          {low, 0, high}};
}

void OnEveryInstructionSet(const std::function<void()>& test) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    SCOPED_TRACE(hwy::TargetName(target));
    EXPECT_STREQ(BestKernels().instructionSet, hwy::TargetName(target));
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

Picture Bake(const Surface& surface, const Paint& paint, LightSettings light, const Window& window,
             int threads) {
  light.contrast = Contrast::Natural;
  const auto size = static_cast<std::size_t>(window.columns.Size() * window.rows.Size());
  Picture picture = {std::vector<Rgba>(size), std::vector<float>(size)};
  // Slopes with a mean of 0 and a deviation of 1 toward any azimuth, and k = 1.
  const SlopeStatistics slopes = {1, 1, {2, 0, 0, 1, 0, 1}};
  BakeGrid(surface, paint, Light(light, slopes), window,
           {picture.pixels.data(), picture.shade.data()}, {threads, {}});
  return picture;
}

} // namespace hillshade::reference
