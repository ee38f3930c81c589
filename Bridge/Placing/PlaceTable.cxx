#include "Bridge/Placing/PlaceTable.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Placing/Placement.h"
#include "Core/Geo/QuietGdal.h"
#include "Core/Placing/Coordinates.h"

#include <cpl_string.h>
#include <vtkCellArray.h>
#include <vtkDoubleArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStringArray.h>
#include <vtkTable.h>

#include <memory>

namespace hillshade {
namespace {

using Texts = std::vector<std::string>;

/// For x and y, the columns that fit best. More than one is an ambiguity.
using Candidates = std::array<std::vector<std::size_t>, 2>;

Candidates FindColumns(const Texts& titles, const TableOptions& options) {
  Candidates found;
  for (int axis = 0; axis < 2; ++axis) {
    int best = 1;
    for (std::size_t column = 0; column < titles.size(); ++column) {
      const std::string& wanted = options.columns[axis];
      const int fit = wanted.empty()
                          ? FitOfTitle(titles[column], axis)
                          : static_cast<int>(EQUAL(wanted.c_str(), titles[column].c_str()));
      if (fit > best) {
        found[axis].clear();
      }
      if (fit >= best) {
        best = fit;
        found[axis].push_back(column);
      }
    }
  }
  return found;
}

std::string Quoted(const Texts& titles) {
  std::string list;
  for (const std::string& title : titles) {
    list += (list.empty() ? "'" : ", '") + title + "'";
  }
  return list;
}

std::size_t OnlyColumn(const Texts& titles, const TableOptions& options, int axis) {
  const std::vector<std::size_t> found = FindColumns(titles, options)[axis];
  const std::string property = "XY"[axis] + std::string("Column");
  if (found.size() == 1) {
    return found.front();
  }
  if (found.size() > 1) {
    throw Error("Both '" + titles[found[0]] + "' and '" + titles[found[1]] + "' could be " +
                "xy"[axis] + ". Set " + property + " to one of them.");
  }
  const std::string wanted = !options.columns[axis].empty() ? "'" + options.columns[axis] + "'"
                             : axis == 0                    ? "such as 'longitude' or 'x'"
                                                            : "such as 'latitude' or 'y'";
  throw Error("The table has no column " + wanted + ". Set " + property + " to one of " +
              Quoted(titles) + ".");
}

/// A table as text.
struct TextTable {
  Texts titles;
  std::vector<Texts> rows;
  /// For messages: where each row is in its source.
  std::vector<Index> numbers;
  std::string noun = "Row";
  /// Whether it is known that a comma in a number is no separator of thousands.
  bool decimalCommas = false;
  /// Whether any value has one.
  bool hasCommas = false;

  void Add(Texts row, Index number) {
    const auto isEmpty = [](const std::string& text) { return text.empty(); };
    if (std::all_of(row.begin(), row.end(), isEmpty) || row == titles || row.front()[0] == '#') {
      return;
    }
    if (row.size() > titles.size() &&
        !std::all_of(row.begin() + static_cast<Index>(titles.size()), row.end(), isEmpty)) {
      throw Error(noun + " " + std::to_string(number) + " has " + std::to_string(row.size()) +
                  " values under " + std::to_string(titles.size()) + " titles: " + Quoted(row) +
                  ". Put quotes around a value that holds the separator.");
    }
    hasCommas = hasCommas || std::any_of(row.begin(), row.end(), [](const std::string& text) {
                  return text.find(',') != std::string::npos;
                });
    row.resize(titles.size());
    rows.push_back(std::move(row));
    numbers.push_back(number);
  }

  /// NaN where it is left out.
  double Coordinate(std::size_t row, std::size_t column, int axis, bool degrees) const {
    const std::string& text = rows[row][column];
    const auto fault = [&](const std::string& cause) {
      return Error(noun + " " + std::to_string(numbers[row]) + " has '" + text + "' for '" +
                   titles[column] + "', which " + cause);
    };
    if (MeansNoValue(text)) {
      return Missing;
    }
    if (!degrees && CouldGroupThousands(text, decimalCommas ? '.' : ',') && hasCommas) {
      throw fault("could have a decimal mark or a separator of thousands. Write numbers with a "
                  "decimal point, and without groups.");
    }
    const auto value = degrees ? ParseAngle(text, axis) : ParseTypedNumber(text);
    if (!value) {
      throw fault("is not a number.");
    }
    if (degrees && std::abs(*value) > (axis == 0 ? 360 : 90)) {
      throw fault("is out of range. If these are not degrees, give the columns other titles.");
    }
    return *value;
  }

  vtkSmartPointer<vtkAbstractArray> Column(std::size_t column,
                                           const std::vector<std::size_t>& kept) const {
    const vtkNew<vtkDoubleArray> values;
    const vtkNew<vtkStringArray> texts;
    bool numeric = true;
    for (const std::size_t row : kept) {
      const std::string& text = rows[row][column];
      const auto value = numeric ? ParseTypedNumber(text) : std::nullopt;
      numeric = numeric && (MeansNoValue(text) ||
                            (value && (decimalCommas || !CouldGroupThousands(text, ','))));
      values->InsertNextValue(value.value_or(Missing));
      texts->InsertNextValue(text);
    }
    vtkAbstractArray* array = numeric ? static_cast<vtkAbstractArray*>(values) : texts;
    array->SetName(titles[column].c_str());
    return array;
  }
};

vtkSmartPointer<vtkPolyData> PlacesOfText(const TextTable& table, const TableOptions& options) {
  if (table.titles.empty()) {
    throw Error("The table is empty.");
  }
  const std::size_t x = OnlyColumn(table.titles, options, 0);
  const std::size_t y = OnlyColumn(table.titles, options, 1);
  const bool degrees = TitlesDegrees(table.titles[x]) && TitlesDegrees(table.titles[y]);
  const vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  const vtkNew<vtkCellArray> vertices;
  std::vector<std::size_t> kept;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const Point3 point = {table.Coordinate(row, x, 0, degrees),
                          table.Coordinate(row, y, 1, degrees), 0};
    if (!std::isnan(point[0] + point[1])) {
      vertices->InsertNextCell({points->InsertNextPoint(point.data())});
      kept.push_back(row);
    }
  }
  if (kept.empty() && !table.rows.empty()) {
    throw Error("No row has both '" + table.titles[x] + "' and '" + table.titles[y] + "'.");
  }
  auto places = vtkSmartPointer<vtkPolyData>::New();
  places->SetPoints(points);
  places->SetVerts(vertices);
  for (std::size_t column = 0; column < table.titles.size(); ++column) {
    if (!table.titles[column].empty()) {
      places->GetPointData()->AddArray(table.Column(column, kept));
    }
  }
  SetFieldText(places, names::AxisUnits, degrees ? "degrees" : "");
  if (const std::size_t lacking = table.rows.size() - kept.size(); lacking > 0) {
    SetFieldText(places, names::ReaderNotes,
                 "rows left out for lack of coordinates: " + std::to_string(lacking));
  }
  return places;
}

/// GDAL's own takes any quote for the start of a text, and so the seconds of an angle too.
class RecordReader {
public:
  RecordReader(VSILFILE* opened, char between, const std::string& otherwise)
      : file(opened), separator(between), encoding(otherwise) {}

  /// Returns false at the end. If `spansLines`, a text in quotes may.
  bool Read(Texts& fields, bool spansLines) {
    std::string text;
    if (!AppendLine(text)) {
      return false;
    }
    const Index first = line;
    fields = {""};
    bool quoted = false;
    for (std::size_t at = 0; at < text.size() || (quoted && spansLines); ++at) {
      if (at == text.size() && !AppendLine(text += '\n')) {
        throw Error("Line " + std::to_string(first) + " opens a quote that is never closed.");
      }
      const bool isBlank = fields.back().find_first_not_of(' ') == std::string::npos;
      if (text[at] == '"' && quoted && text[at + 1] == '"') {
        fields.back() += text[++at];
      } else if (text[at] == '"' && (quoted || isBlank)) {
        quoted = !quoted;
      } else if (text[at] != separator || quoted) {
        fields.back() += text[at];
      } else if (separator != ' ' || !isBlank) {
        fields.emplace_back();
      }
    }
    std::transform(fields.begin(), fields.end(), fields.begin(), Trimmed);
    return true;
  }

  Index line = 0;

private:
  bool AppendLine(std::string& text) {
    const char* read = CPLReadLineL(file);
    if (read) {
      text += AsUtf8(++line == 1 && STARTS_WITH(read, "\ufeff") ? read + 3 : read, encoding);
    }
    return read != nullptr;
  }

  VSILFILE* file;
  char separator;
  const std::string& encoding;
};

} // namespace

std::string AsUtf8(const std::string& text, const std::string& encoding) {
  if (CPLIsUTF8(text.c_str(), -1)) {
    return text;
  }
  const QuietGdal quiet;
  const std::unique_ptr<char, void (*)(void*)> recoded(
      CPLRecode(text.c_str(), encoding.c_str(), CPL_ENC_UTF8), VSIFree);
  if (!CPLIsUTF8(recoded.get(), -1)) {
    throw Error("Some text is neither UTF-8 nor in the encoding '" + encoding + "'.");
  }
  return recoded.get();
}

vtkSmartPointer<vtkPolyData> PlacesOfTable(vtkTable* table, const TableOptions& options) {
  TextTable text;
  std::vector<vtkAbstractArray*> columns;
  for (Index column = 0; column < table->GetNumberOfColumns(); ++column) {
    if (vtkAbstractArray* array = table->GetColumn(column);
        array->GetNumberOfComponents() == 1 && array->GetName()) {
      columns.push_back(array);
      text.titles.emplace_back(array->GetName());
    }
  }
  for (Index row = 0; row < table->GetNumberOfRows(); ++row) {
    Texts values;
    for (vtkAbstractArray* array : columns) {
      auto* numbers = vtkDataArray::SafeDownCast(array);
      values.push_back(numbers ? std::string(CPLSPrintf("%.17g", numbers->GetTuple1(row)))
                               : std::string(array->GetVariantValue(row).ToString()));
    }
    text.Add(std::move(values), row);
  }
  return PlacesOfText(text, options);
}

vtkSmartPointer<vtkPolyData> PlacesOfFile(const std::string& path, const TableOptions& options) {
  const QuietGdal quiet;
  const std::unique_ptr<VSILFILE, int (*)(VSILFILE*)> file(VSIFOpenL(path.c_str(), "rb"),
                                                           VSIFCloseL);
  if (!file) {
    return nullptr;
  }
  if (std::array<unsigned char, 2> mark{};
      VSIFReadL(mark.data(), 2, 1, file.get()) == 1 && mark[0] + mark[1] == 0xff + 0xfe) {
    throw Error("The table is in UTF-16. Save it as CSV in UTF-8.");
  }
  for (const char separator : {',', ';', '\t', '|', ' '}) {
    VSIRewindL(file.get());
    RecordReader records(file.get(), separator, options.encoding);
    TextTable table;
    table.noun = "Line";
    table.decimalCommas = separator == ';';
    constexpr Index lastTitleLine = 100;
    while (records.line < lastTitleLine && records.Read(table.titles, false)) {
      if (const auto found = FindColumns(table.titles, options);
          !found[0].empty() && !found[1].empty() && found[0] != found[1]) {
        for (Texts row; records.Read(row, true);) {
          table.Add(row, records.line);
        }
        return PlacesOfText(table, options);
      }
    }
  }
  return nullptr;
}

} // namespace hillshade
