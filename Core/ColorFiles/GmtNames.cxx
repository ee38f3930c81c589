// GMT's names are those of X11. Most are also the web's, and the numbered ones follow rules.
#include "Core/ColorFiles/GmtNames.h"

#include "Core/ColorFiles/Lines.h"

namespace hillshade::colorfiles {
namespace {

/// What neither the web nor the rules give, as 0xrrggbb.
std::optional<Rgb> Irregular(std::string_view name) {
  static const std::map<std::string_view, unsigned> colors = {
      {"brown2", 0xee3b3b},         {"cadetblue1", 0x98f5ff},     {"coral1", 0xff7256},
      {"darkbrown", 0x783c1e},      {"darkorange1", 0xff7f00},    {"darkyellow", 0x808000},
      {"gray", 0xbebebe},           {"green", 0x00ff00},          {"hotpink1", 0xff6eb4},
      {"hotpink2", 0xee6aa7},       {"hotpink3", 0xcd6090},       {"hotpink4", 0x8b3a62},
      {"indianred1", 0xff6a6a},     {"khaki1", 0xfff68f},         {"lightbrown", 0xebbe55},
      {"lightgoldenrod", 0xeedd82}, {"lightgray", 0xd3d3d3},      {"lightmagenta", 0xff80ff},
      {"lightorange", 0xffc080},    {"lightpink1", 0xffaeb9},     {"lightred", 0xff8080},
      {"lightskyblue1", 0xb0e2ff},  {"lightslateblue", 0x8470ff}, {"maroon", 0xb03060},
      {"maroon1", 0xff34b3},        {"navyblue", 0x000080},       {"pink1", 0xffb5c5},
      {"plum1", 0xffbbff},          {"purple", 0xa020f0},         {"purple1", 0x9b30ff},
      {"royalblue1", 0x4876ff},     {"salmon1", 0xff8c69},        {"skyblue1", 0x87ceff},
      {"tan1", 0xffa54f},           {"turquoise1", 0x00f5ff},     {"violetred", 0xd02090},
      {"violetred1", 0xff3e96}};
  const auto found = colors.find(name);
  return found == colors.end() ? std::nullopt : std::optional(Unpacked(found->second));
}

std::optional<Rgb> Listed(const std::string& name, const ColorNames& web) {
  if (const auto color = Irregular(name)) {
    return color;
  }
  const auto found = web.find(name);
  return found == web.end() ? std::nullopt : std::optional(found->second);
}

/// The same hue and saturation, with `brightest` as the largest byte.
Rgb Dimmed(Rgb color, double brightest) {
  const double top = *std::max_element(color.begin(), color.end());
  for (double& channel : color) {
    channel = top > 0 ? std::round(channel / top * brightest) / 255 : 0;
  }
  return color;
}

} // namespace

std::optional<Rgb> GmtColorNamed(std::string_view name, const ColorNames& web) {
  std::string spelled = LowerCase(name);
  if (const std::size_t grey = spelled.find("grey"); grey != std::string::npos) {
    spelled.replace(grey, 4, "gray");
  }
  if (const auto color = Listed(spelled, web)) {
    return color;
  }
  const std::string family = spelled.substr(0, spelled.find_last_not_of("0123456789") + 1);
  const std::optional<double> number = ToNumber(std::string_view(spelled).substr(family.size()));
  if (family == "gray" && number && *number <= 100) {
    return Dimmed({1, 1, 1}, *number * 2.55);
  }
  // As red1 to red4: the family's colour at four levels of brightness.
  constexpr std::array<double, 4> levels = {255, 238, 205, 139};
  const auto first = Irregular(family + "1");
  const auto color = first ? first : Listed(family, web);
  if (!color || !number || *number < 1 || *number > levels.size()) {
    return std::nullopt;
  }
  return Dimmed(*color, levels[static_cast<std::size_t>(*number) - 1]);
}

} // namespace hillshade::colorfiles
