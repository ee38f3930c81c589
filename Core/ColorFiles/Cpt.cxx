// GMT's colour palette tables: on each line a slice between two values, or a category.
#include "Core/ColorFiles/GmtColors.h"

namespace hillshade::colorfiles {
namespace {

constexpr Rgb Paper = {1, 1, 1};

/// The words of a comment such as "# RANGE = -1/1".
Fields DirectiveOf(const Line& line) {
  return line.text[0] == '#' ? Split(line.text, "#= \t") : Fields();
}

/// Without the label, a comment at the end, or the letter that says which edge to annotate.
Fields FieldsOf(const Line& line) {
  Fields fields = Split(line.text.substr(0, line.text.find(';')), " \t");
  fields.erase(std::find(fields.begin(), fields.end(), "#"), fields.end());
  if (fields.size() > 2 && (fields.back() == "L" || fields.back() == "U" || fields.back() == "B")) {
    fields.pop_back();
  }
  return fields;
}

/// "p57+r144" or "Pbricks.png", but not "pink".
bool IsPattern(std::string_view field) {
  return (field[0] == 'p' || field[0] == 'P') && field.size() > 1 &&
         ((field[1] >= '0' && field[1] <= '9') || field[1] == '@' ||
          field.substr(0, field.find('@')).find_first_of(".+/") != std::string_view::npos);
}

class CptParser {
public:
  explicit CptParser(const ColorNames& colorNames) : names(colorNames) {
    // GMT's own, for a table that gives none.
    file.below = {0, 0, 0};
    file.above = Paper;
    file.missing = {0.5, 0.5, 0.5};
  }

  void Read(const Line& line) {
    if (line.text[0] == '#') {
      ReadDirective(line, DirectiveOf(line));
      return;
    }
    const Fields fields = FieldsOf(line);
    if (fields.empty()) {
      return;
    }
    const std::size_t count = fields.size();
    const Fields rest(fields.begin() + 1, fields.end());
    const bool outer = fields[0] == "B" || fields[0] == "F" || fields[0] == "N";
    if (outer && (count == 2 || count == 4 || count == 5)) {
      ReadOuterColor(line, fields[0][0], rest);
    } else if (outer) {
      line.Fail(Quoted(fields[0]) + " needs one colour after it");
    } else if (count == 2 && slices.empty()) {
      ReadCategory(line, fields[0], rest);
    } else if (!file.categories.empty()) {
      line.Fail("the lines before are categories, so this one needs a value and one colour");
    } else if (count == 4 || count == 8 || count == 10) {
      ReadSlice(line, fields);
    } else {
      line.Fail("a slice needs a value, its colour, another value and its colour, but here " +
                (count == 1 ? "is 1 field" : "are " + std::to_string(count) + " fields"));
    }
  }

  ColorFile Finish(const Interval& data) {
    if (!unpainted.empty()) {
      file.warnings.push_back("colour maps have no patterns or unpainted slices, so white stands "
                              "for those of line " +
                              unpainted + ".");
    }
    if (slices.empty()) {
      file.below = file.above = std::nullopt;
      return file;
    }
    file.stops = WithSteps(JoinSlices(), true, hinge.has_value());
    const Interval own = {file.stops.front().at, file.stops.back().at};
    const bool master = (own.low == 0 || own.low == -1) && own.high == 1;
    if (!range.Empty()) {
      const double pivot = hinge.value_or(0);
      Stretch({range.low - pivot, range.high - pivot});
      for (ColorStop& stop : file.stops) {
        stop.at += pivot;
      }
    } else if (master && data.Empty()) {
      file.awaitsRange = true;
    } else if (master && (data.low < own.low || data.high > own.high)) {
      Stretch(data);
    }
    return file;
  }

private:
  struct ZSlice {
    const Line* line;
    double low;
    GmtColor lowColor;
    double high;
    GmtColor highColor;
  };

  void ReadDirective(const Line& line, const Fields& words) {
    const std::string_view key = words.empty() ? "" : words[0];
    // "# RANGE of the survey" is only a comment.
    const bool assigns = words.size() > 1 && line.text.find('=') != std::string_view::npos;
    if (key == "HARD_HINGE" || key == "SOFT_HINGE") {
      hinge = 0;
    } else if (key == "CYCLIC") {
      file.warnings.emplace_back("colour maps do not repeat, so it covers one cycle.");
    } else if (key == "HINGE" && assigns) {
      hinge = line.Number(words[1]);
    } else if (key == "RANGE" && assigns) {
      const Fields ends = Split(line.text.substr(line.text.find('=') + 1), "/ \t");
      range = ends.size() == 2 ? Interval{line.Number(ends[0]), line.Number(ends[1])} : Interval();
      if (range.Length() == 0) {
        line.Fail("RANGE needs a low value and a higher one, as in -8000/6000");
      }
    } else if (key == "COLOR_MODEL" && assigns) {
      const std::string model = LowerCase(words[1].substr(words[1][0] == '+' ? 1 : 0));
      if (model != "rgb" && model != "hsv" && model != "cmyk" && model != "gray" &&
          model != "grey") {
        line.Fail("the colour model " + Quoted(words[1]) + " is not RGB, HSV, CMYK or gray");
      }
      hsvModel = model == "hsv";
      blendsInHsv =
          hsvModel && words[1] != "HSV"; // in capitals it only says how colours are written
    }
  }

  GmtColor ColorOf(const Line& line, const Fields& fields) {
    if (fields.size() > 1 || (fields[0] != "-" && !IsPattern(fields[0]))) {
      return ParseGmtColor(line, fields, hsvModel, names);
    }
    constexpr std::size_t longestList = 60;
    if (unpainted.size() < longestList) {
      unpainted += (unpainted.empty() ? "" : ", ") + std::to_string(line.number);
      unpainted += unpainted.size() < longestList ? "" : " and so on";
    }
    return FromRgb(Paper);
  }

  void ReadOuterColor(const Line& line, char which, const Fields& color) {
    if (which == 'N' && color[0] == "-") {
      file.missingOpacity = 0;
    } else {
      (which == 'B'   ? file.below
       : which == 'F' ? file.above
                      : file.missing) = ColorOf(line, color).rgb;
    }
  }

  void ReadCategory(const Line& line, std::string_view value, const Fields& color) {
    const std::size_t semicolon = line.text.find(';');
    const std::string_view label =
        semicolon == std::string_view::npos ? value : Trimmed(line.text.substr(semicolon + 1));
    file.categories.push_back({std::string(value), std::string(label), ColorOf(line, color).rgb});
  }

  void ReadSlice(const Line& line, const Fields& fields) {
    const auto middle = fields.begin() + static_cast<std::ptrdiff_t>(fields.size() / 2);
    ZSlice slice = {&line,
                    line.Number(fields[0]),
                    ColorOf(line, {fields.begin() + 1, middle}),
                    line.Number(*middle),
                    {}};
    slice.highColor =
        fields.back() == "-" ? slice.lowColor : ColorOf(line, {middle + 1, fields.end()});
    if (slice.low == slice.high) {
      line.Fail("the slice starts and ends at the same value");
    }
    if (slice.low > slice.high) {
      std::swap(slice.low, slice.high);
      std::swap(slice.lowColor, slice.highColor);
    }
    slices.push_back(slice);
  }

  /// A gap between slices is blended across, as gdaldem does.
  ColorStops JoinSlices() {
    std::stable_sort(slices.begin(), slices.end(),
                     [](const ZSlice& a, const ZSlice& b) { return a.low < b.low; });
    ColorStops stops;
    const ZSlice* previous = nullptr;
    for (const ZSlice& slice : slices) {
      if (previous && slice.low < previous->high) {
        slice.line->Fail("the slice overlaps that of line " +
                         std::to_string(previous->line->number));
      }
      stops.push_back({slice.low, slice.lowColor.rgb});
      if (blendsInHsv) {
        AddHsvCurve(slice.low, slice.lowColor, slice.high, slice.highColor, stops);
      }
      stops.push_back({slice.high, slice.highColor.rgb});
      previous = &slice;
    }
    return stops;
  }

  void Stretch(const Interval& wanted) {
    // The middle of a table from -1 to 1 may be a step without being a hinge.
    if (HingeOf(file.stops) && hinge) {
      file.whole = file.stops;
      file.stops = Stretched(file.stops, wanted);
    } else {
      file.stops = Rescaled(file.stops, wanted);
    }
  }

  const ColorNames& names;
  ColorFile file;
  std::vector<ZSlice> slices;
  bool hsvModel = false;
  bool blendsInHsv = false;
  std::optional<double> hinge;
  Interval range;
  /// The numbers of the lines that have patterns or skips.
  std::string unpainted;
};

} // namespace

bool CanOnlyBeCpt(const std::vector<Line>& lines) {
  for (const Line& line : lines) {
    if (const Fields words = DirectiveOf(line); !words.empty() && words[0] == "COLOR_MODEL") {
      return true;
    }
    // The first line of values decides: gdaldem has neither r/g/b nor a second value and colour.
    if (const Fields fields = FieldsOf(line); fields.size() > 1 && ToNumber(fields[0])) {
      const auto isNumber = [](std::string_view field) { return ToNumber(field).has_value(); };
      return fields[1].find('/') != std::string_view::npos ||
             (fields.size() == 8 && std::all_of(fields.begin(), fields.end(), isNumber)) ||
             (fields.size() == 4 && !isNumber(fields[1]) && isNumber(fields[2]) &&
              !isNumber(fields[3]) && fields[1].back() != ',');
    }
  }
  return false;
}

ColorFile ParseCpt(const std::vector<Line>& lines, const ColorNames& names, const Interval& data) {
  CptParser parser(names);
  for (const Line& line : lines) {
    parser.Read(line);
  }
  return parser.Finish(data);
}

} // namespace hillshade::colorfiles
