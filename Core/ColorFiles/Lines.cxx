#include "Core/ColorFiles/Lines.h"

#include "Core/Base/Numbers.h"

#include <charconv>

namespace hillshade::colorfiles {

void Line::Fail(const std::string& cause) const {
  throw Error(unit + (" " + std::to_string(number)) + ": " + cause + ".");
}

double Line::Number(std::string_view field) const {
  const auto value = ToNumber(field);
  if (!value) {
    const bool comma = field.find(',') != std::string_view::npos;
    Fail(Quoted(field) + " is not a number" +
         (comma ? ". Write decimals with a point, and thousands without a separator" : ""));
  }
  return *value;
}

double Line::Share(std::string_view field, int highest) const {
  const double value = Number(field);
  if (value < 0 || value > highest) {
    Fail(Quoted(field) + " is not from 0 to " + std::to_string(highest));
  }
  return value / highest;
}

std::vector<Line> LinesOf(std::string_view text) {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  text.remove_prefix(text.rfind(byteOrderMark, 0) == 0 ? byteOrderMark.size() : 0);
  std::vector<Line> lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const Line line = {number, Trimmed(text.substr(0, end))};
    if (line.text.find('\0') != std::string_view::npos) {
      line.Fail("this is not plain text. If it is UTF-16, save it as UTF-8");
    }
    if (!line.text.empty()) {
      lines.push_back(line);
    }
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
  }
  return lines;
}

std::string_view Trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

Fields Split(std::string_view text, std::string_view separators) {
  Fields fields;
  for (std::size_t start = text.find_first_not_of(separators); start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    fields.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return fields;
}

std::string LowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

std::string Quoted(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown(text.substr(0, longest));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
  return "'" + shown + (text.size() > longest ? "...'" : "'");
}

std::optional<double> ToNumber(std::string_view field) {
  // Word processors and web pages have a minus sign of their own.
  constexpr std::string_view minus = "\xE2\x88\x92";
  return field.rfind(minus, 0) == 0 ? ParseNumber("-" + std::string(field.substr(minus.size())))
                                    : ParseNumber(field);
}

Rgb Unpacked(unsigned bits) {
  return {(bits >> 16U) / 255.0, (bits >> 8U & 255U) / 255.0, (bits & 255U) / 255.0};
}

Rgb HexColor(const Line& line, std::string_view field) {
  unsigned bits = 0;
  const char* end = field.data() + field.size();
  if (field.size() != 7 || field[0] != '#' ||
      std::from_chars(field.data() + 1, end, bits, 16).ptr != end) {
    line.Fail(Quoted(field) + " is not a colour of the form #rrggbb");
  }
  return Unpacked(bits);
}

ColorStops WithSteps(const ColorStops& sorted, bool edgesGoUp, bool hinged) {
  ColorStops stops;
  for (auto first = sorted.begin(); first != sorted.end();) {
    const double at = first->at;
    const auto past =
        std::find_if(first, sorted.end(), [&](const ColorStop& stop) { return stop.at != at; });
    ColorStop lower = *first;
    ColorStop upper = past[-1];
    const bool inner = first != sorted.begin() && past != sorted.end();
    if (lower.color != upper.color || (hinged && inner && at == 0)) {
      double room = Infinity;
      if (first != sorted.begin()) {
        room = at - first[-1].at;
      }
      if (past != sorted.end()) {
        room = std::min(room, past->at - at);
      }
      if (edgesGoUp) {
        lower.at = std::min(at - StepWidth * room, std::nextafter(at, -Infinity));
      } else {
        upper.at = std::max(at + StepWidth * room, std::nextafter(at, Infinity));
      }
      stops.push_back(lower);
    }
    stops.push_back(upper);
    first = past;
  }
  return stops;
}

} // namespace hillshade::colorfiles
