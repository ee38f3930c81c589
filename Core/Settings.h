#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hillshade {

// The numbers of these enumerations are stored in state files.
enum class Style {
  Off,
  Lambert,
  Grdimage,
  Grdgradient,
  Linear,
  Multidirectional,
  Combined,
  Igor,
  Slope
};
enum class Contrast { Auto, Natural, Stretched };
enum class Gradient { Central, Horn };
enum class Coordinates { Auto, Cartesian, Geographic, Geocentric };
enum class HeightUnit { Auto, Meters, Feet, Kilometers };
enum class HeightFrom { Auto, Array, Points };

/// Everything that decides the slopes.
struct GroundSettings {
  HeightFrom heightFrom = HeightFrom::Auto;
  Gradient gradient = Gradient::Central;
  Coordinates coordinates = Coordinates::Auto;
  HeightUnit heightUnit = HeightUnit::Auto;
  bool positiveDown = false;
  std::vector<double> noData;

  bool operator==(const GroundSettings& other) const;
};

/// Everything between the slopes and the colours.
struct LightSettings {
  Style style = Style::Lambert;
  Contrast contrast = Contrast::Auto;
  double sunAzimuth = 315;
  double sunElevation = 45;
  double ambient = 0.25;
  double gain = 2;
  double specular = 0;
  double specularPower = 10;
  double verticalExaggeration = 1;
  double litSaturation = 0.1;
  double litValue = 1;
  double shadedSaturation = 1;
  double shadedValue = 0.3;
  bool castShadows = false;
  double shadowSoftness = 0;
  double skyShading = 0;
  double skyRadius = 10;

  bool operator==(const LightSettings& other) const;
};

/// Which values are coloured, and how they meet the colour map.
struct ColorSettings {
  bool bySlope = false;
  double contourInterval = 0;
  bool equalize = false;
};

/// Places the sun in the stead of its two angles, unless `time` is empty.
struct SunClock {
  std::string time;
  double hours = 0;
  /// Longitude and latitude; empty for those of the data.
  std::vector<double> location;
};

/// The shading properties of the filter, the layer source and the representation.
struct Settings {
  GroundSettings ground;
  LightSettings light;
  ColorSettings colors{};
  SunClock clock = {};
  /// Whether a vertical section has its lowest z at the top.
  bool depthDown = false;

  /// Sets a property by its public name; returns whether it changed.
  bool Set(std::string_view name, double value);

  /// Throws an Error naming the first property that is out of range.
  void Validate() const;
};

/// Throws an Error that names the property, unless its value is finite and in range.
void RequireWithin(std::string_view name, double value, double lowest, double highest);

} // namespace hillshade
