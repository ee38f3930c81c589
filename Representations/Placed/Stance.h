#pragma once

#include "Bridge/Placing/Placement.h"
#include "Core/Geo/GlobeMap.h"

class vtkPVDataRepresentation;

namespace hillshade {

/// How a view draws the terrain that features were placed on.
struct Stance {
  /// That of the terrain's display in the view of `display`, which this updates. Without one, the
  /// map is flat and what has heights of its own is true to scale. All ranks call it together.
  static Stance Of(vtkPVDataRepresentation* display, vtkInformation* viewInfo,
                   const PlacedOn& placed);

  bool operator==(const Stance& other) const;

  /// Where points are drawn, before `transform`. `ground` is their ground_height, if they have one.
  std::vector<Point3> Drawn(const Field& points, const Field& ground, Index count) const;
  /// Whether a point drawn at `from` is hidden from the point `eye`, by the ground or by the globe.
  bool Hides(const Skyline& skyline, const Point3& from, const Point3& eye) const;

  bool followsGround = false;
  double level = 0;
  /// How far up a unit of the ground's height goes, and a unit of z. They differ in sign if only
  /// the display takes the terrain for depths.
  double groundLift = 0;
  double lift = 0;
  std::optional<GlobeMap> globe;
  std::array<double, 16> transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
};

} // namespace hillshade
