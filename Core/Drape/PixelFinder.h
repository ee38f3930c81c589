#pragma once

#include "Core/Grid/Grid.h"

#include <functional>

namespace hillshade {

/// Moves points from one coordinate system to another; those that it cannot move become NaN.
using Transform = std::function<void(std::vector<Point2>&)>;

/// Makes a transform for one thread. Empty between equal systems.
using Reprojection = std::function<Transform()>;

/// Finds the places of a terrain on an image. Places count in pixels, from the first one's centre.
struct PixelFinder {
  /// Its heights are the pixels: colours or scalars.
  Grid image;
  /// Whether the image's x is a longitude, which may be a turn away from the terrain's.
  bool wraps = false;
  Reprojection reprojection;
  /// Rows are placed exactly at the multiples of this distance, which all pieces share, and
  /// interpolated between them where that is accurate.
  double anchorStep = 1;

  /// From the image's own coordinates.
  Point2 PixelAt(const Point2& position) const { return PixelAlong(AxesAt(position)); }
  /// The two steps of that, by way of positions along the image's axes.
  Point2 AxesAt(Point2 position) const;
  Point2 PixelAlong(const Point2& axes) const;

  /// Whether the columns of `grid` lie along the image's columns, and its rows along the rows.
  bool IsParallelTo(const Grid& grid) const;
};

/// A node on the image.
struct ImagePosition {
  Point2 pixel;
  /// How far it is to the next node along the terrain's row and column, without sign.
  Point2 alongRow;
  Point2 alongColumn;
};

/// The shorter way from a node to a neighbour, so that a jump at a seam counts for nothing. A
/// neighbour that does not exist is NaN.
inline double StepBetween(double before, double here, double after) {
  const double back = std::abs(here - before);
  const double on = std::abs(after - here);
  return back < on || std::isnan(on) ? back : on;
}

/// Gives the spots of a grid, fastest row after row. One per thread.
class ImagePositionCursor {
public:
  ImagePositionCursor(const Grid& terrain, const PixelFinder& pixelFinder);

  /// Valid until the next call.
  const std::vector<ImagePosition>& Row(Index row);

private:
  void FindPixels(Index row, std::vector<Point2>& pixels) const;
  void MoveToImageAxes(std::vector<Point2>& positions) const;

  const Grid& grid;
  const PixelFinder& finder;
  Transform transform;
  /// Per column: its place among the anchors.
  std::vector<std::pair<std::size_t, double>> spans;
  std::vector<double> anchorPositions;
  Index current = -2;
  /// The rows before, at and after the current one.
  std::array<std::vector<Point2>, 3> rows;
  std::vector<ImagePosition> spots;
};

} // namespace hillshade
