#include "Bridge/Placing/PlaceTable.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/FieldTexts.h"
#include "Bridge/Placing/RecordReader.h"
#include "Core/Geo/QuietGdal.h"
#include "Core/Grid/Grid.h"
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
  /// Whether any number has a comma.
  bool hasCommas = false;

  /// A name such as "#1 Well" has no blank after its sign, and all the other values.
  bool IsComment(const Texts& row) const {
    const std::string& first = row.front();
    const auto isNumber = [](const std::string& text) {
      return ParseTypedNumber(text) || ParseAngle(text, 0) || ParseAngle(text, 1);
    };
    return first[0] == '#' && (first[1] == ' ' || row.size() != titles.size() ||
                               std::count_if(row.begin(), row.end(), isNumber) < 2 ||
                               FitOfTitle(titles.front(), 0) + FitOfTitle(titles.front(), 1) > 0);
  }

  void Add(Texts row, Index number) {
    const auto isEmpty = [](const std::string& text) { return text.empty(); };
    if (std::all_of(row.begin(), row.end(), isEmpty) || row == titles || IsComment(row)) {
      return;
    }
    if (row.size() > titles.size() &&
        !std::all_of(row.begin() + static_cast<Index>(titles.size()), row.end(), isEmpty)) {
      throw Error(noun + " " + std::to_string(number) + " has " + std::to_string(row.size()) +
                  " values under " + std::to_string(titles.size()) + " titles: " + Quoted(row) +
                  ". Put quotes around a value that holds the separator.");
    }
    hasCommas = hasCommas || std::any_of(row.begin(), row.end(), [](const std::string& text) {
                  return text.find(',') != std::string::npos && ParseTypedNumber(text);
                });
    row.resize(titles.size());
    rows.push_back(std::move(row));
    numbers.push_back(number);
  }

  bool IsAmbiguous(const std::string& number) const {
    return hasCommas && CouldGroupThousands(number, decimalCommas ? '.' : ',');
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
    if (!degrees && IsAmbiguous(text)) {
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
      numeric = numeric && (MeansNoValue(text) || (value && !IsAmbiguous(text)));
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

} // namespace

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
