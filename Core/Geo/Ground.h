#pragma once

#include "Core/Geo/Georeference.h"

namespace hillshade {

constexpr double EarthRadius = 6371008.8;

/// Turns dz/dx and dz/dy, in the data's own units, into slopes on the ground.
struct SlopeScale {
  double east = 1;
  double north = 1;
};

/// The ground metric: how long a step in x, y or height is.
struct Ground {
  Coordinates coordinates = Coordinates::Cartesian;
  bool webMercator = false;
  Ellipsoid ellipsoid;
  double metersPerUnit = 1;
  /// Negative for depths.
  double metersPerHeight = 1;

  Ground() = default;
  Ground(Coordinates chosen, const Georeference& declared, const GroundSettings& settings);

  bool IsGeographic() const { return coordinates == Coordinates::Geographic; }
  bool VariesWithY() const { return IsGeographic() || webMercator; }

  /// Zero at a pole, where no direction is east, so that the whole row has one shade.
  SlopeScale ScaleAt(double y) const;

  /// How far one unit of height lifts the surface, in the unit of y.
  double Lift() const;
};

} // namespace hillshade
