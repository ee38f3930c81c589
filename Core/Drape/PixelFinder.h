#pragma once

#include "Core/Drape/LargeImage.h"
#include "Core/Grid/Grid.h"

#include <functional>

namespace hillshade {

/// Moves points from one coordinate system to another; those that it cannot move become NaN.
using Transform = std::function<void(std::vector<Point2>&)>;

/// Makes a transform for one thread. Empty between equal systems.
using Reprojection = std::function<Transform()>;

/// Finds where a terrain's points lie on an image, in pixels from the first one's centre.
struct PixelFinder {
  /// Its heights are the pixels: colours or scalars.
  Grid image;
  /// Whether the image's x is a longitude, which may be a turn away from the terrain's.
  bool wraps = false;
  Reprojection reprojection;
  /// Along a row of the terrain, only anchors this far apart and their midpoints are reprojected.
  /// The nodes between them are interpolated, where that is accurate.
  double anchorStep = 1;
  /// If not null, it has the pixels. `image` is then the lattice of one of its levels, whose
  /// heights give only their type and their markers for missing data.
  std::shared_ptr<const LargeImage> large;
  int level = 0;
  /// For values that have a shore; see Shore.h.
  std::optional<double> threshold;

  /// The same for another level of a large image.
  PixelFinder AtLevel(int wanted) const;
  /// A page of a large image, with those markers.
  Field PageAt(Index x, Index y) const;

  /// About 32 nodes. A power of two is the same in every piece, however its steps were rounded.
  static double AnchorStepFor(double nodeStep) {
    return nodeStep > 0 ? std::exp2(std::floor(std::log2(45 * nodeStep))) : 1;
  }

  /// `position` is in the image's coordinate system.
  Point2 PixelAt(const Point2& position) const { return PixelAlong(AxesAt(position)); }
  /// The two steps of that, by way of positions along the image's axes.
  Point2 AxesAt(Point2 position) const;
  Point2 PixelAlong(const Point2& axes) const;

  /// Whether the columns of `grid` lie along the image's columns, and its rows along the rows.
  bool IsParallelTo(const Grid& grid) const;

  /// The steps along the axes of `grid` at which samples keep all the detail of the image. They are
  /// infinite if the two do not overlap.
  Point2 StepsToResolve(const Grid& grid) const;
};

/// A drape that is drawn finer than the terrain under it.
struct FineDrape {
  /// Null if the drape has its values at the terrain's nodes.
  const PixelFinder* finder;
  /// The steps that keep all its detail, on all the terrain's pieces.
  Point2 step;
  /// Whether pixels must not be mixed, as for categories.
  bool nearest;
  std::optional<double> threshold = {};
};

/// Where a node of the terrain lies on the image.
struct ImagePosition {
  Point2 pixel;
  /// How far it is to the next node along the terrain's row and column, without sign.
  Point2 alongRow;
  Point2 alongColumn;
};

/// The distance from a node to the nearer of its neighbours, so that the jump where longitudes wrap
/// is ignored. A neighbour that does not exist is NaN.
inline double StepBetween(double before, double here, double after) {
  const double back = std::abs(here - before);
  const double on = std::abs(after - here);
  return back < on || std::isnan(on) ? back : on;
}

/// Gives the ImagePositions of a grid's rows, fastest if they are asked for in order. One per
/// thread.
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
  /// Per column: the span between anchors that it lies in, and how far along that.
  std::vector<std::pair<std::size_t, double>> spans;
  std::vector<double> anchorPositions;
  Index current = -2;
  /// The rows before, at and after the current one.
  std::array<std::vector<Point2>, 3> rows;
  std::vector<ImagePosition> spots;
};

} // namespace hillshade
