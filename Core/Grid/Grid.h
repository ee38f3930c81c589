#pragma once

#include "Core/Base/Field.h"

#include <array>
#include <functional>

namespace hillshade {

using Point2 = std::array<double, 2>;
using Point3 = std::array<double, 3>;

/// For each axis, the signed steps from a piece's first and last node to the nodes of pieces that
/// start just beyond them; 0 where there is no such gap.
using Gaps = std::array<std::array<double, 2>, 2>;

/// The positions of a grid's nodes along one index: monotonic, evenly spaced or not.
class Axis {
public:
  static constexpr Index NoNode = std::numeric_limits<Index>::min();

  Axis() = default;
  /// Longitudes that jump at the date line are unwrapped. Throws if two nodes coincide.
  explicit Axis(std::vector<double> nodePositions);
  static Axis Even(Index count, double first, double step);

  Index Size() const { return static_cast<Index>(positions.size()); }
  double operator[](Index node) const { return positions[node]; }
  bool IsEven() const { return even; }
  bool Ascends() const { return Size() < 2 || positions[1] > positions[0]; }
  double MeanStep() const;
  Index Nearest(double position) const;

  /// Joins the ends if the axis spans `period`, with or without repeated nodes.
  void Close(double period);

  /// Gives each open end whose step is not 0 a neighbour in another piece: node -1, or node Size().
  void Extend(double stepBefore, double stepAfter);

  struct Neighbor {
    Index node = NoNode;
    /// The signed distance from the lower index to the higher one.
    double step = 0;
  };
  Neighbor Before(Index node) const;
  Neighbor After(Index node) const;

private:
  std::vector<double> positions;
  bool even = true;
  Neighbor beforeFirst;
  Neighbor afterLast;
};

/// Heights on a flat lattice. Node (i, j) is at origin + columns[i] * alongRow + rows[j] *
/// alongColumn.
struct Grid {
  Axis columns;
  Axis rows;
  Point2 origin = {0, 0};
  Point2 alongRow = {1, 0};
  Point2 alongColumn = {0, 1};
  Field heights;
  /// Where node (0, 0) lies in the dataset's whole extent.
  std::array<Index, 2> firstNode = {0, 0};
  /// The heights just beyond an extended axis.
  std::function<double(Index i, Index j)> outside = nullptr;

  bool Holds(Index i, Index j) const {
    return i >= 0 && j >= 0 && i < columns.Size() && j < rows.Size();
  }
  /// Also for the neighbours that the axes name.
  double HeightAt(Index i, Index j) const { return Holds(i, j) ? heights.At(i, j) : outside(i, j); }

  Point2 Position(Index i, Index j) const { return PositionAlong({columns[i], rows[j]}); }
  Point2 PositionAlong(const Point2& axes) const {
    return {origin[0] + axes[0] * alongRow[0] + axes[1] * alongColumn[0],
            origin[1] + axes[0] * alongRow[1] + axes[1] * alongColumn[1]};
  }

  /// A vector on the map, as distances along the two axes.
  Point2 AlongAxes(const Point2& vector) const;

  /// The row-major matrix that turns derivatives along the two axes into d/dx and d/dy.
  std::array<double, 4> ToWorldGradient() const;

  /// Makes the ends of the longitude axis neighbours if it circles the globe.
  void CloseAroundGlobe();
};

} // namespace hillshade
