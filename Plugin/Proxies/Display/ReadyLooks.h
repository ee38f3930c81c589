#pragma once

#include "vtkHillshadeProxiesModule.h"

#include <map>
#include <string>
#include <vector>

class vtkSMProxy;

namespace hillshade {

/// Settings of the light that go well together.
struct ReadyLook {
  const char* name;
  /// By their public names. Every look has the same ones.
  std::map<std::string, std::vector<double>> settings;
  bool isColored = true;
};

/// In the order of ShadedRelief's property Look. The first is the button's.
VTKHILLSHADEPROXIES_EXPORT const std::vector<ReadyLook>& ReadyLooks();

/// `shader` is a filter or a display. Only a display can do without its colours.
VTKHILLSHADEPROXIES_EXPORT void TakeLook(const ReadyLook& look, vtkSMProxy* shader);

/// Gives a Live display of heights the first look, unless its shading has been chosen. Settings
/// that are not at their defaults stay.
void SuggestLook(vtkSMProxy* display);

} // namespace hillshade
