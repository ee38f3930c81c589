#include "Core/Settings.h"

#include "Core/Types.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace hillshade {
namespace {

/// Calls visit(name, member, lowest, highest) for each single-valued property.
template <class AnySettings, class Visitor>
void ForEachProperty(AnySettings& settings, Visitor&& visit) {
  auto& ground = settings.ground;
  visit("HeightFrom", ground.heightFrom, 0, 2);
  visit("Gradient", ground.gradient, 0, 1);
  visit("Coordinates", ground.coordinates, 0, 3);
  visit("HeightUnit", ground.heightUnit, 0, 3);
  visit("PositiveDown", ground.positiveDown, 0, 1);
  auto& colors = settings.colors;
  visit("ColorBySlope", colors.bySlope, 0, 1);
  visit("ContourInterval", colors.contourInterval, 0, Infinity);
  visit("EqualizeColors", colors.equalize, 0, 1);
  auto& light = settings.light;
  visit("Style", light.style, 0, static_cast<int>(Style::Slope));
  visit("Contrast", light.contrast, 0, 2);
  visit("SunAzimuth", light.sunAzimuth, -Infinity, Infinity);
  visit("SunElevation", light.sunElevation, -90, 90);
  visit("Ambient", light.ambient, 0, 1);
  visit("Gain", light.gain, 0, Infinity);
  visit("Specular", light.specular, 0, Infinity);
  visit("SpecularPower", light.specularPower, 0, Infinity);
  visit("VerticalExaggeration", light.verticalExaggeration, -Infinity, Infinity);
  visit("LitSaturation", light.litSaturation, 0, 1);
  visit("LitValue", light.litValue, 0, 1);
  visit("ShadedSaturation", light.shadedSaturation, 0, 1);
  visit("ShadedValue", light.shadedValue, 0, 1);
  visit("CastShadows", light.castShadows, 0, 1);
  visit("ShadowSoftness", light.shadowSoftness, 0, 90);
  visit("SkyShading", light.skyShading, 0, 1);
  visit("SkyRadius", light.skyRadius, 0, Infinity);
  visit("SunHours", settings.clock.hours, -Infinity, Infinity);
  visit("DepthDown", settings.depthDown, 0, 1);
}

std::vector<double> NumbersOf(const Settings& settings) {
  std::vector<double> numbers;
  // NaN, which is always missing anyway, would never compare equal.
  std::copy_if(settings.ground.noData.begin(), settings.ground.noData.end(),
               std::back_inserter(numbers), [](double value) { return !std::isnan(value); });
  ForEachProperty(settings, [&](std::string_view, auto member, double, double) {
    numbers.push_back(static_cast<double>(member));
  });
  return numbers;
}

} // namespace

bool GroundSettings::operator==(const GroundSettings& other) const {
  return NumbersOf({*this, {}}) == NumbersOf({other, {}});
}

bool LightSettings::operator==(const LightSettings& other) const {
  return NumbersOf({{}, *this}) == NumbersOf({{}, other});
}

bool Settings::Set(std::string_view name, double value) {
  bool changed = false;
  ForEachProperty(*this, [&](std::string_view candidate, auto& member, double, double) {
    if (candidate == name) {
      const auto typed = static_cast<std::remove_reference_t<decltype(member)>>(value);
      changed = member != typed;
      member = typed;
    }
  });
  return changed;
}

void RequireWithin(std::string_view name, double value, double lowest, double highest) {
  if (std::isfinite(value) && value >= lowest && value <= highest) {
    return;
  }
  std::ostringstream text;
  text << name << " is " << (std::isnan(value) ? std::abs(value) : value)
       << ". Set it to a finite number";
  if (std::isfinite(highest)) {
    text << " from " << lowest << " to " << highest;
  } else if (std::isfinite(lowest)) {
    text << " of at least " << lowest;
  }
  throw Error(text.str() + ".");
}

void Settings::Validate() const {
  ForEachProperty(*this, [](std::string_view name, auto member, double lowest, double highest) {
    RequireWithin(name, static_cast<double>(member), lowest, highest);
  });
}

} // namespace hillshade
