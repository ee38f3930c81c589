#pragma once

#include <vtkSmartPointer.h>

#include <array>
#include <string>

class vtkPolyData;
class vtkTable;

namespace hillshade {

struct TableOptions {
  /// The titles of x and y. An empty one is looked for among the usual titles.
  std::array<std::string, 2> columns;
  /// Of text that is not UTF-8.
  std::string encoding = "CP1252";
};

/// A point for each row, with the columns as its arrays. Longitudes and latitudes declare degrees
/// as their axes' unit. Throws an Error that names the row and the value that it cannot take.
vtkSmartPointer<vtkPolyData> PlacesOfTable(vtkTable* table, const TableOptions& options);

/// The same for a text file, with any usual separator and any lines above its titles. Null if no
/// line has the titles of x and y.
vtkSmartPointer<vtkPolyData> PlacesOfFile(const std::string& path, const TableOptions& options);

} // namespace hillshade
