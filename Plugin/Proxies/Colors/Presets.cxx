#include "Plugin/Proxies/Colors/Presets.h"

#include "Bridge/Data/DataSummary.h"
#include "Core/Color/ColorStops.h"
#include "Plugin/Proxies/Colors/BuiltinPresets.h"
#include "Plugin/Proxies/Colors/MapWatcher.h"

#include <vtkSMCoreUtilities.h>
#include <vtk_jsoncpp.h>

#include <algorithm>

namespace hillshade {
namespace {

struct Stop {
  double at;
  int red;
  int green;
  int blue;
};
using Ramp = std::vector<Stop>;

// The ramps run from 0 to 1. They are pale, because shading darkens them.
Ramp Land() {
  return {{0, 126, 176, 128},    {0.14, 166, 202, 140}, {0.32, 218, 228, 166}, {0.5, 250, 234, 178},
          {0.68, 242, 204, 156}, {0.84, 232, 206, 188}, {0.94, 244, 238, 236}, {1, 255, 255, 255}};
}

Ramp Sea() {
  return {{0, 38, 66, 134},
          {0.35, 66, 122, 190},
          {0.65, 112, 174, 224},
          {0.9, 170, 218, 242},
          {1, 212, 242, 252}};
}

Ramp Grey() {
  return {{0, 190, 190, 190}, {1, 255, 255, 255}};
}

/// For quantities other than height: mid tones, which can be both lit and shaded.
Ramp Spectrum() {
  return {{0, 232, 136, 184},   {0.08, 116, 92, 200}, {0.19, 66, 130, 208}, {0.34, 78, 184, 196},
          {0.5, 150, 204, 124}, {0.66, 228, 208, 92}, {0.83, 230, 140, 66}, {1, 196, 62, 78}};
}

/// From shallow to deep, and stronger than the sea's, so that a flood stands out on pale land.
Ramp Water() {
  return {{0, 150, 212, 246},
          {0.12, 100, 180, 240},
          {0.35, 58, 136, 222},
          {0.65, 40, 92, 188},
          {1, 34, 54, 142}};
}

/// From thin to thick.
Ramp Ice() {
  return {{0, 255, 255, 255}, {0.3, 226, 242, 252}, {0.65, 186, 216, 244}, {1, 156, 176, 232}};
}

/// For signed quantities, from -1 to 1. Its step at 0 is a hinge, which keeps 0 neutral when the
/// map is rescaled.
Ramp Anomaly() {
  return {{-1, 44, 72, 164},           {-0.6, 70, 138, 210}, {-0.25, 150, 198, 226},
          {-StepWidth, 222, 222, 218}, {0, 222, 222, 218},   {0.25, 236, 192, 136},
          {0.6, 224, 118, 66},         {1, 172, 40, 52}};
}

/// Pale where the ground is level, and ever warmer and darker as it steepens.
Ramp Steepness() {
  return {{0, 237, 245, 224},
          {0.25, 252, 240, 158},
          {0.5, 252, 189, 97},
          {0.75, 237, 107, 76},
          {1, 168, 51, 117}};
}

/// Once around the compass, at about one lightness so that only the shade looks like relief.
Ramp Compass() {
  return {{0, 132, 178, 250},     {0.125, 96, 204, 220},  {0.25, 116, 210, 160},
          {0.375, 184, 204, 108}, {0.5, 240, 186, 100},   {0.625, 252, 156, 132},
          {0.75, 240, 148, 196},  {0.875, 192, 160, 244}, {1, 132, 178, 250}};
}

/// Dark where little sky is seen.
Ramp Exposure() {
  return {{0, 56, 56, 56}, {1, 255, 255, 255}};
}

Ramp Over(Ramp ramp, double low, double high) {
  for (Stop& stop : ramp) {
    stop.at = low * (1 - stop.at) + high * stop.at;
  }
  return ramp;
}

/// Height 0 is land. The sea ends just short of it, since ParaView may reorder points that
/// coincide.
Ramp LandAndSea(double low, double high) {
  Ramp ramp = Over(Sea(), low, low * StepWidth);
  const Ramp land = Over(Land(), 0, high);
  ramp.insert(ramp.end(), land.begin(), land.end());
  return ramp;
}

Ramp Globe() {
  return LandAndSea(-8000, 6000);
}

Ramp ForHeights(double low, double high, bool seaAtZero) {
  if (seaAtZero && high > 0) {
    // The shore lies just above 0, and what little lies below it is shallow.
    const double shore = 1e-6 * high;
    Ramp ramp = Over(LandAndSea(low - 2 * shore, high - shore), shore, shore + 1);
    if (low >= -0.03 * high) {
      const auto shallows = static_cast<std::ptrdiff_t>(Sea().size()) - 2;
      ramp[shallows].at = ramp.front().at;
      ramp.erase(ramp.begin(), ramp.begin() + shallows);
    }
    return ramp;
  }
  // A few pits below sea level do not make a coast.
  if (low >= -0.03 * high) {
    return Over(Land(), low, high);
  }
  return high <= 0 ? Over(Sea(), low, high) : LandAndSea(low, high);
}

/// Moves the stops most of the way to the quantiles, so that each layer of a cube gets its share
/// of the colours however narrow its own range is.
Ramp Equalized(Ramp ramp, const Interval& range, std::vector<double> quantiles) {
  // One value, such as the 0 of dry land, needs only one colour however common it is.
  quantiles.erase(std::unique(quantiles.begin(), quantiles.end()), quantiles.end());
  constexpr double evenShare = 0.1; // keeps the stops apart where many values are equal
  const Ramp even = Over(ramp, range.low, range.high);
  for (std::size_t index = 0; index < ramp.size(); ++index) {
    const auto rank = std::lround(ramp[index].at * static_cast<double>(quantiles.size() - 1));
    const bool inner = index > 0 && index + 1 < ramp.size();
    ramp[index].at =
        inner ? evenShare * even[index].at + (1 - evenShare) * quantiles[rank] : even[index].at;
  }
  return ramp;
}

/// As Equalized, but alike on both sides of 0, and only so far that small values still look weak.
Ramp Centered(double reach, std::vector<double> sizes) {
  constexpr double evenShare = 0.3;
  for (double& size : sizes) {
    size = std::abs(size);
  }
  std::sort(sizes.begin(), sizes.end());
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  Ramp ramp = Anomaly();
  for (Stop& stop : ramp) {
    const double share = std::abs(stop.at);
    double size = share * reach;
    if (sizes.size() > 2 && share > StepWidth && share < 1) {
      const auto rank = std::lround(std::sqrt(share) * static_cast<double>(sizes.size() - 1));
      size = std::min(size, evenShare * size + (1 - evenShare) * sizes[rank]);
    }
    stop.at = std::copysign(size, stop.at);
  }
  return ramp;
}

std::vector<double> ControlPoints(const Ramp& ramp) {
  std::vector<double> points;
  for (const Stop& stop : ramp) {
    points.insert(points.end(), {stop.at, stop.red / 255.0, stop.green / 255.0, stop.blue / 255.0});
  }
  return points;
}

} // namespace

std::vector<double> PresetFor(const DataSummary& data, bool positiveDown) {
  double range[2] = {0, 1};
  if (!data.range.Empty()) {
    range[0] = data.range.low;
    range[1] = data.range.high;
  }
  vtkSMCoreUtilities::AdjustRange(range);
  if (!data.attribute.empty()) {
    const Ramp ramp = data.attribute == "slope"    ? Steepness()
                      : data.attribute == "aspect" ? Compass()
                      : data.attribute == "water"  ? Water()
                      : data.attribute == "ice"    ? Ice()
                                                   : Exposure();
    return ControlPoints(Over(ramp, range[0], range[1]));
  }
  const bool isTerrain = data.colorsAreHeights && !data.isCube;
  if (!isTerrain && data.IsSigned()) {
    return ControlPoints(Centered(std::max(-range[0], range[1]), data.quantiles));
  }
  if (!data.quantiles.empty()) {
    return ControlPoints(Equalized(Spectrum(), {range[0], range[1]}, data.quantiles));
  }
  if (!isTerrain) {
    return ControlPoints(Over(Spectrum(), range[0], range[1]));
  }
  if (!positiveDown) {
    return ControlPoints(ForHeights(range[0], range[1], data.seaAtZero));
  }
  Ramp ramp = ForHeights(-range[1], -range[0], false);
  std::reverse(ramp.begin(), ramp.end());
  return ControlPoints(Over(ramp, 0, -1));
}

std::vector<std::vector<double>> HingedPresets() {
  return {ControlPoints(Globe()), ControlPoints(Anomaly())};
}

void RegisterPresets() {
  for (const auto& [name, points] : {std::pair{"Hillshade Land", ControlPoints(Land())},
                                     {"Hillshade Land and Sea", ControlPoints(Globe())},
                                     {"Hillshade Bathymetry", ControlPoints(Sea())},
                                     {"Hillshade Grey", ControlPoints(Grey())},
                                     {"Hillshade Spectrum", ControlPoints(Spectrum())},
                                     {"Hillshade Anomaly", ControlPoints(Anomaly())},
                                     {"Hillshade Water", ControlPoints(Water())},
                                     {"Hillshade Ice", ControlPoints(Ice())},
                                     {"Hillshade Slope", ControlPoints(Steepness())},
                                     {"Hillshade Aspect", ControlPoints(Compass())}}) {
    Json::Value preset;
    preset["Name"] = name;
    preset["ColorSpace"] = "RGB";
    for (const double number : points) {
      preset["RGBPoints"].append(number);
    }
    AddBuiltinPreset(preset);
  }
  WatchColorMaps();
}

} // namespace hillshade
