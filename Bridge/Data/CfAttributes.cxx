#include "Bridge/Data/CfAttributes.h"

#include "Core/Base/Regex.h"

namespace hillshade {

bool IsDepth(const std::string& variable, const std::string& columns,
             const AttributeText& attribute) {
  const auto says = [&](const char* name, const char* pattern) {
    constexpr std::size_t longest = 200;
    return !Search(attribute(name).substr(0, longest), pattern).empty();
  };
  if (says("positive", R"(^\s*(up|down)\s*$)")) {
    return says("positive", "down");
  }
  // Not water_depth or snow_depth, which are thicknesses. ROMS has only its own names.
  return (Matches(variable, "h(raw)?") && columns == "xi_rho") ||
         says("standard_name", R"(^\s*depth\s*$|sea_floor_depth|depth_below_)") ||
         says("long_name", "bathymetry at rho.points|(bottom|sea.?floor|sea.?bed|ocean) depth|"
                           "depth (of|to) (the )?(bottom|sea.?floor|sea.?bed|ocean)|positive down");
}

} // namespace hillshade
