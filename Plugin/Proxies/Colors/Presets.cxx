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
Ramp Equalized(Ramp ramp, const Interval& range, const std::vector<double>& quantiles) {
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
  if (!data.quantiles.empty()) {
    return ControlPoints(Equalized(Spectrum(), {range[0], range[1]}, data.quantiles));
  }
  if (!data.colorsAreHeights || data.isCube) {
    return ControlPoints(Over(Spectrum(), range[0], range[1]));
  }
  if (!positiveDown) {
    return ControlPoints(ForHeights(range[0], range[1], data.seaAtZero));
  }
  Ramp ramp = ForHeights(-range[1], -range[0], false);
  std::reverse(ramp.begin(), ramp.end());
  return ControlPoints(Over(ramp, 0, -1));
}

std::vector<double> HingedPreset() {
  return ControlPoints(LandAndSea(-8000, 6000));
}

void RegisterPresets() {
  for (const auto& [name, points] : {std::pair{"Hillshade Land", ControlPoints(Land())},
                                     {"Hillshade Land and Sea", HingedPreset()},
                                     {"Hillshade Bathymetry", ControlPoints(Sea())},
                                     {"Hillshade Grey", ControlPoints(Grey())},
                                     {"Hillshade Spectrum", ControlPoints(Spectrum())}}) {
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
