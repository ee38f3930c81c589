#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <stdexcept>

namespace hillshade {

using Index = std::int64_t;

/// Bytes R, G, B, A in memory order (little endian). Missing data is 0.
using Rgba = std::uint32_t;

constexpr Rgba PackRgba(unsigned red, unsigned green, unsigned blue, unsigned alpha = 255) {
  return red | green << 8U | blue << 16U | alpha << 24U;
}

/// Opaque, from channels in 0..1.
inline Rgba PackFractions(double red, double green, double blue) {
  const auto byte = [](double fraction) {
    return static_cast<unsigned>(std::lround(255 * std::clamp(fraction, 0.0, 1.0)));
  };
  return PackRgba(byte(red), byte(green), byte(blue));
}

constexpr int ChannelOf(Rgba color, int channel) {
  return static_cast<int>((color >> (8 * channel)) & 255U);
}

constexpr Rgba White = PackRgba(255, 255, 255);
constexpr double Pi = 3.14159265358979323846;
constexpr double RadiansPerDegree = Pi / 180;
constexpr double Infinity = std::numeric_limits<double>::infinity();
constexpr float Missing = std::numeric_limits<float>::quiet_NaN();

/// A fault in the data or the settings. Its text is shown to the user.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Empty until it includes a number; NaN is ignored.
struct Interval {
  double low = Infinity;
  double high = -Infinity;

  void Include(double value) {
    low = value < low ? value : low;
    high = value > high ? value : high;
  }
  void Include(const Interval& other) {
    low = other.low < low ? other.low : low;
    high = other.high > high ? other.high : high;
  }
  bool Empty() const { return low > high; }
  double Length() const { return Empty() ? 0 : high - low; }
  double Middle() const { return low / 2 + high / 2; }
};

} // namespace hillshade
