#pragma once

#include "IO/GeoTiff/MapInput.h"

namespace hillshade::io {

/// The faces of one dataset as triangles, seen from above.
class FlatSurface {
public:
  using Bounds = std::array<Interval, 2>;

  struct Triangle {
    std::array<Index, 3> nodes;
    Index cell;
    /// For a face across the date line, which is there once for each side: the longitude that its
    /// corners are brought near to. Otherwise NaN.
    double side;
  };

  /// Throws Error for what has no one view from above.
  FlatSurface(vtkDataSet* data, MapSource array, bool geographic);

  std::array<Position, 3> CornersOf(const Triangle& triangle) const;
  static Bounds BoundsOf(const std::array<Position, 3>& corners);

  MapSource source;
  std::vector<Triangle> triangles;
  /// Of the faces' nodes, where the dataset has them.
  Bounds bounds;
  /// For the geometric mean of the faces' areas.
  Index faces = 0;
  double logAreas = 0;

private:
  void AddFace(Index cell, const Index* nodes, Index count, double side);

  std::vector<Position> points;
};

/// Twice the area in x and y; negative if the corners run clockwise.
inline double TwiceArea(const Position& a, const Position& b, const Position& c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

} // namespace hillshade::io
