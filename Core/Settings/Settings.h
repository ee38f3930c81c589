#pragma once

#include "Core/Settings/SettingGroups.h" // made from Settings.json, which declares each setting

#include <string_view>

namespace hillshade {

bool operator==(const GroundSettings& a, const GroundSettings& b);
bool operator==(const LightSettings& a, const LightSettings& b);
bool operator==(const LayerSettings& a, const LayerSettings& b);

/// The properties of all the filters and the representation. Each uses the groups that it needs.
struct Settings {
  GroundSettings ground;
  LightSettings light;
  SunClock clock;
  ColorSettings colors;
  LayerSettings layers;
  LayerImageSettings image;
  AttributeSettings attributes;
  TextureSettings texture;
  CloudLightSettings cloud;

  // These take a setting's public name, and throw an Error if there is none of that name and kind.
  std::vector<double> Numbers(std::string_view name) const;
  void SetNumbers(std::string_view name, const std::vector<double>& values);
  const std::string& Text(std::string_view name) const;
  void SetText(std::string_view name, const std::string& text);

  /// A line for each setting, with its name and its value.
  std::vector<std::string> Describe() const;

  /// Throws an Error naming the first setting that is out of range.
  void Validate() const;
};

/// Throws an Error that names the property, unless its value is finite and in range.
void RequireWithin(std::string_view name, double value, double lowest, double highest);

} // namespace hillshade
