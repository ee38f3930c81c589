#include "IO/Text/TextGrid.h"

#include "Core/Base/Numbers.h"
#include "Core/Base/Regex.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Gdal/LocalFiles.h"
#include "IO/Raster/Raster.h"
#include "IO/Text/LastValue.h"
#include "IO/Text/TextFields.h"

#include <algorithm>
#include <atomic>
#include <cctype>
#include <set>

namespace hillshade::io {
namespace {

/// The spelling of NaN that GDAL takes for a float in both formats, even as the first value.
constexpr std::string_view NotANumber = "1.#QNAN";

/// A comment starts with #, but so do spreadsheet errors such as #VALUE!, which are not comments.
bool IsComment(std::string_view first) {
  const bool error = first.size() > 1 && std::isupper(static_cast<unsigned char>(first[1])) &&
                     (first.back() == '!' || first.back() == '?');
  return first.substr(0, 1) == "#" && !error && !MeansMissing(first);
}

/// Whether a line starts or ends with two numbers, as a point with one faulty value does.
bool LooksLikePoint(std::string_view line) {
  const std::size_t size = std::min<std::size_t>(line.size(), 40);
  return !Search(line.substr(0, size), R"(^\s*[-+]?[\d.]+[,;\s]+[-+]?[\d.]+[,;\s])").empty() ||
         !Search(line.substr(line.size() - size), R"(\d[,;\s]+[-+]?[\d.]+[,;\s]*$)").empty();
}

/// Goes through the lines once, and writes their tidy form if it is given a place for it.
class Proofreader {
public:
  Proofreader(const std::string& path, std::string* tidyText, LastValue* lastValue = nullptr)
      : tidy(tidyText), last(lastValue) {
    stopsInField = ForEachLine(path, [this](std::string_view line) { Read(line); });
    if (samples == 0) {
      Reject("it holds no grid of numbers.");
    }
    if (!firstComma.empty() && (sawPoint || !commaIsDecimal)) {
      throw Error(firstComma + " may have a decimal comma or a thousands separator. Save the " +
                  "file with decimal points and no thousands separators.");
    }
    const auto has = [this](const char* x, const char* y) {
      return keys.count(x) && keys.count(y);
    };
    if (IsEsri() && !has("xllcorner", "yllcorner") && !has("xllcenter", "yllcenter")) {
      throw Error("its header needs xllcorner and yllcorner, or xllcenter and yllcenter.");
    }
  }

  bool IsEsri() const { return !keys.empty(); }
  bool NeedsTidying() const { return untidy; }
  bool StopsInValue() const { return stopsInField && valueEndsLine; }
  Index Samples() const { return samples; }

private:
  void Read(std::string_view line) {
    if (++lineNumber == 1) {
      line = WithoutByteOrderMark(line);
    }
    SplitNumbers(line, fields);
    valueEndsLine = false;
    const bool blank = std::all_of(fields.begin(), fields.end(), std::mem_fn(&Field::empty));
    if (blank || line == "\x1a") {
      untidy |= !line.empty() || samples == 0;
    } else if (samples == 0 && ReadPreamble(line)) {
      return;
    } else if (IsComment(fields[0])) {
      untidy = true;
    } else if (IsEsri()) {
      ReadRow(line);
    } else {
      ReadPoint(line);
    }
  }

  std::string_view WithoutByteOrderMark(std::string_view line) {
    if (line.substr(0, 2) == "\xFF\xFE" || line.substr(0, 2) == "\xFE\xFF") {
      throw Error("it is UTF-16 text. Save it as UTF-8.");
    }
    untidy = line.substr(0, 3) == "\xEF\xBB\xBF";
    return line.substr(untidy ? 3 : 0);
  }

  /// False if the line is the first of the data.
  bool ReadPreamble(std::string_view line) {
    constexpr const char* esriKey = "n(cols|rows)|[xy]llc(orner|enter)|cellsize|d[xy]|nodata.{0,6}";
    constexpr Index longestPreamble = 1000;
    const std::string key = CPLString(std::string(fields[0].substr(0, 16))).tolower();
    if (Matches(key, esriKey)) {
      ReadEsriKey(key.rfind("nodata", 0) == 0 ? "nodata_value" : key, line);
      untidy |= keys.count(key) == 0;
      return true;
    }
    const auto numbers = std::count_if(fields.begin(), fields.end(), [](Field field) {
      return IsNumber(field.substr(0, field.find(',')));
    });
    const bool comment = IsComment(fields[0]);
    if (!comment && (IsEsri() || (numbers >= 2 && StartsPoints()))) {
      return false;
    }
    // A lone number on the first line marks the other .xyz format, that of molecules.
    if ((lineNumber == 1 && fields.size() == 1 && numbers == 1) || lineNumber > longestPreamble ||
        line.find('\0') != std::string_view::npos) {
      Reject("it is not a grid of x, y and z columns.");
    }
    if (!comment && !titles.empty() && LooksLikePoint(line)) {
      doubtfulTitle = Where(line);
    }
    titles = SplitTitles(line);
    untidy |= lineNumber > 1 || CPLString(std::string(line)).tolower() != "x y z";
    return true;
  }

  void ReadEsriKey(const std::string& key, std::string_view line) {
    keys.insert(key);
    if (fields.size() < 2 || fields[1].empty()) {
      throw Error(Where(line) + " has no value.");
    }
    untidy |=
        fields[0].data() != line.data() || line.find_first_of(",;\"") != std::string_view::npos;
    if (last && key == "nodata_value") {
      last->noData = fields[1];
    }
    Write(key + " ");
    WriteNumber(fields[1], key == "nodata_value");
    Write("\n");
  }

  void ReadRow(std::string_view line) {
    untidy |= line.find(',') != std::string_view::npos ||
              line.find(';') != std::string_view::npos || line.find('"') != std::string_view::npos;
    // Spreadsheets pad lines with separators.
    while (fields.back().empty()) {
      fields.pop_back();
    }
    for (const Field field : fields) {
      WriteNumber(field, true);
    }
    valueEndsLine = true;
    samples += static_cast<Index>(fields.size());
    Write("\n");
  }

  /// Finds x, y and z by their titles, and tells whether this line is a point rather than a title.
  bool StartsPoints() {
    constexpr std::array patterns{"x|lon|long|longitude|east|easting",
                                  "y|lat|latitude|north|northing",
                                  "z|alt|altitude|height|elev|elevation|depth"};
    std::vector<std::size_t> others;
    columns = {std::string_view::npos, std::string_view::npos, std::string_view::npos};
    for (std::size_t column = 0; column < fields.size(); ++column) {
      const auto* const axis =
          std::find_if(patterns.begin(), patterns.end(), [&](const auto& pattern) {
            return column < titles.size() && titles[column].size() < 16 &&
                   Matches(titles[column], pattern);
          });
      if (axis != patterns.end() && columns[axis - patterns.begin()] == std::string_view::npos) {
        columns[axis - patterns.begin()] = column;
      } else {
        others.push_back(column);
      }
    }
    const bool titled =
        columns[0] != std::string_view::npos && columns[1] != std::string_view::npos;
    if (!titled) {
      columns = {0, 1, 2};
    } else if (columns[2] == std::string_view::npos && !others.empty()) {
      const auto after =
          std::upper_bound(others.begin(), others.end(), std::max(columns[0], columns[1]));
      columns[2] = after == others.end() ? others.back() : *after;
    }
    columnCount = fields.size();
    // A first point with a faulty x must not pass for a title.
    return columnCount == 3 ||
           (columnCount > 3 && (titled || fields[0].find_first_of("+-.0123456789") == 0));
  }

  void ReadPoint(std::string_view line) {
    if (!doubtfulTitle.empty()) {
      throw Error(doubtfulTitle + " is neither a title nor a point.");
    }
    if (fields.size() != columnCount) {
      const std::string cause = Where(line) + " has " + std::to_string(fields.size()) +
                                " columns instead of " + std::to_string(columnCount) + ".";
      // If this happens at once, the file may be a PLOT3D mesh, which starts with three sizes.
      if (samples == 1) {
        Reject(cause);
      }
      throw Error(cause);
    }
    constexpr std::size_t longestLineForGdal = 98;
    const bool tight = line.size() == fields[0].size() + fields[1].size() + fields[2].size() + 2;
    untidy |= columnCount > 3 || line.size() > longestLineForGdal ||
              (!tight && line.find_first_of("\t,;\"") != std::string_view::npos);
    if (samples++ == 0) {
      Write("x y z\n");
    }
    for (int axis = 0; axis < 3; ++axis) {
      WriteNumber(fields[columns[axis]], axis == 2);
    }
    valueEndsLine = columns[2] + 1 == columnCount;
    Write("\n");
  }

  void WriteNumber(std::string_view field, bool mayBeMissing) {
    if (last && mayBeMissing) {
      last->Add(field);
    }
    if (IsNumber(field)) {
      sawPoint = sawPoint || field.find('.') != std::string_view::npos;
      Write(field);
    } else if (mayBeMissing && MeansMissing(field)) {
      untidy = true;
      Write(NotANumber);
    } else {
      untidy = true;
      Write(WithDecimalPoint(field));
    }
    Write(" ");
  }

  std::string WithDecimalPoint(std::string_view field) {
    std::string number(field);
    std::replace(number.begin(), number.end(), ',', '.');
    if (!IsNumber(number)) {
      throw Error(Where(field) + " is not a plain number.");
    }
    if (firstComma.empty()) {
      firstComma = Where(field);
    }
    const std::size_t comma = field.find(',');
    const std::size_t digit = field.find_first_not_of("+-");
    commaIsDecimal |=
        field.size() - comma != 4 || comma == digit || comma - digit > 3 || field[digit] == '0';
    return number;
  }

  void Write(std::string_view text) {
    if (tidy) {
      tidy->append(text);
    }
  }

  std::string Where(std::string_view text) const {
    std::string shown(text.substr(0, 40));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char byte) { return byte > '~'; }, '?');
    return "'" + shown + "' in line " + std::to_string(lineNumber);
  }

  [[noreturn]] void Reject(const std::string& cause) const {
    if (IsEsri()) {
      throw Error(cause);
    }
    throw NotARaster(cause);
  }

  using Field = std::string_view;

  std::string* tidy;
  LastValue* last;
  bool stopsInField = false;
  bool valueEndsLine = false;
  bool untidy = false;
  Index lineNumber = 0;
  Index samples = 0;
  std::vector<Field> fields;
  std::set<std::string> keys;
  std::vector<std::string> titles;
  std::array<std::size_t, 3> columns{0, 1, 2};
  std::size_t columnCount = 0;
  bool sawPoint = false;
  bool commaIsDecimal = false;
  std::string firstComma;
  std::string doubtfulTitle;
};

/// The copy lives in GDAL's memory for as long as the dataset has it open.
GDALDatasetUniquePtr OpenTidyCopy(const std::string& path) {
  struct Folder {
    std::string name;
    ~Folder() { VSIRmdirRecursive(name.c_str()); }
  };
  static std::atomic<int> copies{0};
  const Folder folder{"/vsimem/hillshade" + std::to_string(++copies)};
  VSIMkdir(folder.name.c_str(), 0700);

  std::string text;
  const Proofreader writer(path, &text);
  const std::string copy = folder.name + (writer.IsEsri() ? "/grid.asc" : "/grid.xyz");
  VSILFILE* file = VSIFOpenL(copy.c_str(), "wb");
  const bool written = VSIFWriteL(text.data(), text.size(), 1, file) == 1;
  VSIFCloseL(file);
  if (!written) {
    throw Error("there is not enough memory for a tidied copy of its text.");
  }
  // Where these side files exist, they hold the CRS.
  const GdalScope absenceIsNoError;
  for (const char* ending : {"prj", "PRJ"}) {
    CPLCopyFile((folder.name + "/grid." + ending).c_str(),
                std::string(CPLResetExtension(path.c_str(), ending)).c_str());
  }
  CPLCopyFile((copy + ".aux.xml").c_str(), (path + ".aux.xml").c_str());
  Folders folders;
  return OpenLocalRaster(copy, folders);
}

} // namespace

GDALDatasetUniquePtr OpenTextGrid(const std::string& path, Folders& folders) {
  const Proofreader text(path, nullptr);
  if (LastValue last; text.StopsInValue()) {
    const Proofreader again(path, nullptr, &last);
    if (last.IsCutShort()) {
      throw Error("it is incomplete: it stops in the number '" + last.text +
                  "'. If that is whole, add a line break after it.");
    }
  }
  GDALDatasetUniquePtr dataset =
      text.NeedsTidying() ? OpenTidyCopy(path) : OpenLocalRaster(path, folders);
  const Index cells = Index{dataset->GetRasterXSize()} * dataset->GetRasterYSize();
  int marksGaps = 0;
  dataset->GetRasterBand(1)->GetNoDataValue(&marksGaps);
  const std::string counts = "it has " + std::to_string(text.Samples()) + " values for a grid of " +
                             std::to_string(dataset->GetRasterXSize()) + " x " +
                             std::to_string(dataset->GetRasterYSize());
  if (text.Samples() > cells || (text.IsEsri() && text.Samples() < cells)) {
    throw Error(counts + ".");
  }
  if (text.Samples() < cells && !marksGaps) {
    throw Error(counts + ". List the missing nodes too, with NaN for z.");
  }
  return dataset;
}

} // namespace hillshade::io
