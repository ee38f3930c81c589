#pragma once

#include "Core/Geo/GlobeMap.h"
#include "Core/Lod/DrawList.h"

namespace hillshade {

/// Where a globe is seen from. For a parallel view, that is very far away.
Vector3 EyeOver(const Projection& camera, double radius);

/// Bends a grid's local coordinates, those of Patches, onto its planet.
class GridOnGlobe {
public:
  /// `lift` is in metres for a unit of height. `lattice` must outlive this.
  GridOnGlobe(const Grid& lattice, const Ground& ground, const Patches& patches, double lift);

  /// From local coordinates to geocentric ones.
  void Place(std::vector<Point3>& points) const;
  /// Geocentric, around a local box.
  std::array<Interval, 3> BoundsOf(const std::array<Interval, 3>& box) const;

  /// As Projection::Measure. What lies beyond the horizon is out of sight too.
  std::optional<Magnification> Measure(const std::array<Interval, 3>& box,
                                       const Projection& camera) const;

  /// Gives a list its `bent` places, from the exact `local` ones of its vertices. It divides the
  /// triangles that are too large to look round, and drops those that face away.
  void Bend(DrawList& list, std::vector<Point3> local, const Projection& camera) const;

private:
  bool IsBeyondHorizon(const std::array<Vector3, 9>& samples, double rise,
                       const Projection& camera) const;

  const Grid& grid;
  GlobeMap map;
  double metersPerHeight;
  double datum;
  /// Of a sphere that lies below all the ground.
  double innerRadius = 0;
  /// The axis that circles the globe, if any, and the local coordinates of the middle of the gap
  /// between its ends, as the last and the first node see it.
  int turnAxis = -1;
  Point2 turnEnds{};
};

} // namespace hillshade
