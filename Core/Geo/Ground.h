#pragma once

#include "Core/Geo/Georeference.h"
#include "Core/Geo/MapField.h"

#include <memory>

namespace hillshade {

constexpr double EarthRadius = 6371008.8;

/// Turns dz/dx and dz/dy, in the data's own units, into slopes on the ground. North is the way of
/// +y there, and east is at right angles to it.
struct SlopeScale {
  double east = 1;
  double north = 1;
  /// Where x and y are not at right angles on the ground, dz/dy times this adds to the east slope.
  double shear = 0;

  Point2 SlopesOf(double byX, double byY) const { return {byX * east + byY * shear, byY * north}; }
  /// The step on the map for one on the ground that is in units of height, and back.
  Point2 OnMap(const Point2& step) const;
  Point2 OnGround(const Point2& step) const;
};

class MapProjection;

/// The ground metric: how long a step in x, y or height is.
struct Ground {
  Coordinates coordinates = Coordinates::Cartesian;
  Ellipsoid ellipsoid;
  double metersPerUnit = 1;
  /// Negative for depths.
  double metersPerHeight = 1;
  /// For geographic coordinates: 0.9 for grads.
  double degreesPerUnit = 1;
  /// Of all the ground, of which a piece may be only a part. A globe's is in degrees.
  MapExtent map;
  /// Null if the data has no CRS.
  std::shared_ptr<const MapProjection> projection;
  /// LocalFrame::steps in the map's own unit. Null where the map is taken as true to scale.
  std::shared_ptr<const MapField> steps;

  Ground() = default;
  Ground(Coordinates chosen, const Georeference& declared, const GroundSettings& settings);

  /// Puts the map on its planet. `crs` may be null, and is left out if it has the other kind of
  /// coordinates. The lengths on a projected map change only `withScale`.
  void Locate(const std::shared_ptr<const MapProjection>& crs, const MapExtent& extent,
              bool withScale);

  bool IsGeographic() const { return coordinates == Coordinates::Geographic; }
  bool VariesWithY() const { return IsGeographic() || (steps && steps->VariesAlong(1)); }
  bool VariesWithX() const { return steps && steps->VariesAlong(0); }
  /// Whether the nodes of one of a grid's rows differ in scale.
  bool VariesAlong(const Grid& grid) const {
    return VariesWithX() || (VariesWithY() && grid.alongRow[1] != 0);
  }

  /// Zero at a pole, where no direction is east, so that the whole row has one shade.
  SlopeScale ScaleAt(const Point2& point) const;
  /// Halfway across the map.
  SlopeScale ScaleAt(double y) const { return ScaleAt({map[0].Middle(), y}); }
  /// The three parts of the scale at `count` nodes of a grid's row, from the column `first` on.
  void ScalesAlongRow(const Grid& grid, Index row, Index first, Index count,
                      const MapField::Planes& scales) const;

  /// How far one unit of height lifts the surface, in the unit of y.
  double Lift() const;
};

} // namespace hillshade
