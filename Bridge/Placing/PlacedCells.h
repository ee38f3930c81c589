#pragma once

#include "Bridge/Placing/Features.h"

#include <vtkCellArray.h>

namespace hillshade {

/// The source's points that a new one lies between, the heaviest first.
struct Blend {
  std::array<Index, 3> points{};
  Point3 weights = {1, 0, 0};
};

/// The cells of one kind, for a vtkPolyData.
class CellList {
public:
  void Add(Index point) { points.push_back(point); }
  /// Makes a cell of the points that are in none yet.
  void End() { offsets.push_back(static_cast<Index>(points.size())); }
  Index Size() const { return static_cast<Index>(offsets.size()) - 1; }
  vtkSmartPointer<vtkCellArray> ToVtk() const;

private:
  LongVector<Index> points;
  std::vector<Index> offsets = {0};
};

/// Collects points on a terrain and their cells: first vertices, then lines, then polygons.
class PlacedCells {
public:
  /// There will be no more than `most` points.
  PlacedCells(const Features& source, Heights chosen, Index most);

  Blend BlendAt(double corner) const;
  /// NaN if the point has no place on the terrain.
  double ZAt(const Blend& blend, Index cell, double ground) const;
  /// Returns its id.
  Index AddPoint(const Point3& point, const Blend& blend, double ground, double distance);
  /// `cell` is the source's.
  void EndCell(CellList& kind, Index cell);

  /// Whether any point has ground under it.
  bool TouchesGround() const { return touches; }
  void MoveInto(vtkPolyData* output);

  CellList dots;
  CellList lines;
  CellList faces;

private:
  const Features& features;
  Heights heights;
  Index count = 0;
  std::array<vtkSmartPointer<vtkDataArray>, 3> arrays;
  Point3* points;
  double* grounds;
  double* distances;
  /// Kept only if the source has point arrays.
  bool keepsBlends;
  LongVector<Blend> blends;
  std::vector<Index> cells;
  bool touches = false;
};

} // namespace hillshade
