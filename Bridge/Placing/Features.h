#pragma once

#include "Bridge/Placing/PlaceTable.h"
#include "Bridge/Placing/Placement.h"

#include <vtkPolyData.h>

namespace hillshade {

struct PlaceOptions {
  Heights heights = Heights::Ground;
  /// In place of the one that the input declares.
  std::string crs;
  TableOptions table;
  /// In place of the points' z.
  std::string zArray;
  double zScale = 1;
};

/// The first input of an algorithm as one polygonal dataset: the places of a table, or the points,
/// lines and surfaces of all blocks. It keeps the field data.
vtkSmartPointer<vtkPolyData> PolyDataOfInput(vtkAlgorithm* algorithm, const TableOptions& options);

/// The cells of polygonal data by kind, in its own coordinates.
struct Features {
  /// Throws if there is no such array as the options name.
  Features(vtkPolyData* source, const PlaceOptions& options);

  Point2 PlaceOf(Index point) const;
  /// Of a corner of one of a cell's polygons, lines or vertices.
  double ZOf(Index point, Index cell) const { return zScale * z.At(zOnCells ? cell : point); }

  bool HasZOnCells() const { return zOnCells; }

  vtkPolyData* data;
  /// The points of all the cells, one cell after another.
  LongVector<Index> corners;
  /// Ranges of `corners`. An area's rings are among the lines too, and here have its first cell.
  std::vector<Paths::Path> dots;
  std::vector<Paths::Path> lines;
  std::vector<Paths::Path> rings;
  std::vector<Paths::Path> faces;
  MapExtent extent;

private:
  void AddCell(Index cell, int type, const Index* ids, Index count);
  void ChooseZ(const PlaceOptions& options);

  Field points;
  Field polygonIds;
  Field z;
  bool zOnCells = false;
  double zScale;
};

} // namespace hillshade
