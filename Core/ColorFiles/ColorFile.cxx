#include "Core/ColorFiles/ColorFile.h"

#include "Core/ColorFiles/Lines.h"

namespace hillshade {

ColorFile ParseColorFile(std::string_view text, bool namedCpt, const ColorNames& names,
                         const Interval& data) {
  using namespace colorfiles;
  const std::vector<Line> lines = LinesOf(text);
  const Interval range = data.Length() > 0 ? data : Interval();
  const bool xml = !lines.empty() && lines[0].text[0] == '<';
  ColorFile file = xml                               ? ParseQml(text.substr(text.find('<')))
                   : namedCpt || CanOnlyBeCpt(lines) ? ParseCpt(lines, names, range)
                                                     : ParseGdaldem(lines, range);

  const ColorStops& stops = file.stops;
  if (stops.empty() && file.categories.empty()) {
    throw Error("it holds no colours.");
  }
  if (stops.size() + file.categories.size() > MostColorStops) {
    throw Error("it needs " + std::to_string(stops.size() + file.categories.size()) +
                " control points, and the limit is " + std::to_string(MostColorStops) +
                ". Resample it to fewer colours.");
  }
  const auto outOfOrder = [](const ColorStop& a, const ColorStop& b) { return !(a.at <= b.at); };
  if (!stops.empty() &&
      (!std::isnormal(stops.back().at - stops.front().at) ||
       std::adjacent_find(stops.begin(), stops.end(), outOfOrder) != stops.end())) {
    throw Error("its values span no usable range. Give colours for two different values or more.");
  }
  return file;
}

} // namespace hillshade
