// The colour files of gdaldem color-relief, GRASS's rules and QGIS's text export: a value and a
// colour on each line.
#include "Core/ColorFiles/Ramp.h"

namespace hillshade::colorfiles {
namespace {

constexpr std::string_view Separators = " \t,:;\"";

Rgb NamedColor(const Line& line, std::string_view field) {
  // GDAL's own, several of which differ from X11's.
  static const ColorNames names = {
      {"white", {1, 1, 1}},         {"black", {0, 0, 0}},         {"red", {1, 0, 0}},
      {"green", {0, 1, 0}},         {"blue", {0, 0, 1}},          {"yellow", {1, 1, 0}},
      {"magenta", {1, 0, 1}},       {"cyan", {0, 1, 1}},          {"aqua", {0, 0.75, 0.75}},
      {"grey", {0.75, 0.75, 0.75}}, {"gray", {0.75, 0.75, 0.75}}, {"orange", {1, 0.5, 0}},
      {"brown", {0.75, 0.5, 0.25}}, {"purple", {0.5, 0, 1}},      {"violet", {0.5, 0, 1}},
      {"indigo", {0, 0.5, 1}}};
  const auto found = names.find(LowerCase(field));
  if (found == names.end()) {
    line.Fail(Quoted(field) + " is not one of gdaldem's colour names");
  }
  Rgb color = found->second;
  for (double& channel : color) {
    channel = std::floor(255 * channel) / 255;
  }
  return color;
}

/// gdaldem would take 1,5 for the value 1 and a red of 5.
void RefuseCommaInValue(const Line& line) {
  const Fields words = Split(line.text, " \t;\"");
  const Fields halves = words.size() > 1 ? Split(words[0], ",") : Fields();
  if (halves.size() == 2 && words[0].back() != ',' && ToNumber(halves[0])) {
    line.Number(words[0]);
  }
}

/// QGIS's export has the value, four channels and a label, and its alpha is nearly always 255.
void RefuseShiftedAlpha(const Line& line) {
  const Fields cells = Split(line.text, ",");
  if (cells.size() > 6 && cells[5] == "255" && cells[0].rfind("255", 0) != 0) {
    line.Fail(Quoted(std::string(cells[0]) + "," + std::string(cells[1])) +
              " may be one number, or a value and its red. Write decimals with a point");
  }
}

/// Skipping it, as gdaldem does, would move the alpha into the blue.
void RefuseEmptyCell(const Line& line, const Fields& fields) {
  for (std::size_t index = 1; index < std::min<std::size_t>(fields.size(), 4); ++index) {
    const char* gap = fields[index - 1].data() + fields[index - 1].size();
    if (std::count_if(gap, fields[index].data(), [](char c) { return c == ',' || c == ';'; }) > 1) {
      line.Fail("the cell before " + Quoted(fields[index]) + " is empty");
    }
  }
}

/// A spreadsheet's #N/A or #REF! is a lost value, not a comment.
bool IsComment(const Fields& fields) {
  const bool lost = (fields[0] == "#N/A" || fields[0].back() == '!' || fields[0].back() == '?') &&
                    fields.size() > 1 && ToNumber(fields[1]);
  return (fields[0][0] == '#' && !lost) || fields[0][0] == '/';
}

struct Entry {
  Rgb color;
  double opacity;
};

Entry EntryOf(const Line& line, const Fields& fields, bool labelled) {
  const bool oneWord = fields.size() > 1 && !ToNumber(fields[1]);
  const std::size_t alpha = oneWord ? 2 : 4;
  if (fields.size() < alpha) {
    line.Fail("a value needs red, green and blue after it, or a colour's name");
  }
  // Words after the colour are a label, and under QGIS's header so are numbers after the alpha.
  const bool hasAlpha = fields.size() > alpha && ToNumber(fields[alpha]);
  if (hasAlpha && !labelled && fields.size() > alpha + 1 && ToNumber(fields[alpha + 1])) {
    line.Fail("there are too many numbers for a value, red, green, blue and alpha");
  }
  return {!oneWord              ? Rgb{line.Share(fields[1], 255), line.Share(fields[2], 255),
                         line.Share(fields[3], 255)}
          : fields[1][0] == '#' ? HexColor(line, fields[1])
                                : NamedColor(line, fields[1]),
          hasAlpha ? line.Share(fields[alpha], 255) : 1};
}

/// In QGIS's export, what follows the value and the four channels.
std::string LabelOf(const Line& line, const Fields& fields) {
  return fields.size() > 5 ? std::string(line.text.substr(fields[5].data() - line.text.data()))
                           : "";
}

} // namespace

ColorFile ParseGdaldem(const std::vector<Line>& lines, const Interval& data) {
  ColorFile file;
  Ramp ramp;
  const Line* percentage = nullptr;
  bool hasValues = false;
  bool labelled = false;
  for (const Line& line : lines) {
    const Fields fields = Split(line.text, Separators);
    if (fields.empty() || IsComment(fields)) {
      continue;
    }
    const std::string first = LowerCase(fields[0]);
    if (first == "interpolation") {
      ramp.SetKind(line, fields.back());
      labelled = true;
      continue;
    }
    if (first == "default") { // GRASS's colour for what no rule covers
      file.below = file.above = EntryOf(line, fields, false).color;
      continue;
    }
    if (first == "end" && fields.size() == 1) {
      break;
    }
    const bool missing = first == "nv" || first == "nan";
    if (ramp.entries.empty() && !missing &&
        line.text.find_first_of("0123456789") == std::string::npos) {
      continue; // a title, or the names of the columns
    }
    RefuseCommaInValue(line);
    RefuseEmptyCell(line, fields);
    if (labelled) {
      RefuseShiftedAlpha(line);
    }
    const bool relative = first.back() == '%';
    const double value = missing    ? 0
                         : relative ? line.Share(fields[0].substr(0, first.size() - 1), 100)
                                    : ramp.ValueOf(line, fields[0]);
    const auto [color, opacity] = EntryOf(line, fields, labelled);
    if (missing) {
      file.missing = color;
      file.missingOpacity = opacity;
      continue;
    }
    const bool placed = relative && !data.Empty();
    ramp.entries.push_back({{placed ? (1 - value) * data.low + value * data.high : value, color},
                            std::string(fields[0]),
                            LabelOf(line, fields)});
    percentage = relative && !percentage ? &line : percentage;
    hasValues = hasValues || !relative;
  }
  file.awaitsRange = percentage && data.Empty();
  if (file.awaitsRange && hasValues) {
    percentage->Fail("a percentage among values needs the data's range. Colour some data by this "
                     "map first");
  }
  ramp.Finish(file);
  return file;
}

} // namespace hillshade::colorfiles
