#pragma once

#include "Core/Occlusion/Occluder.h"

#include <memory>

struct RTCSceneTy;

namespace hillshade {

/// A look along the ground from one point. Distances are on the ground, in units of height.
struct Sightline {
  Point3 eye;
  /// On the map, for a distance of 1.
  Point2 step;
  /// About the size of the faces at the eye, and how far to look.
  double spacing;
  double reach;
  double exaggeration;
  /// The ground falls away by this times the square of the distance.
  double bend;
  /// The tangent of the highest ground so far. Past `enough`, the search may stop.
  double horizon;
  double enough;

  void Merge(const Sightline& other) { horizon = std::max(horizon, other.horizon); }
};

/// What the faces over one point of the map have.
struct Spot {
  Point2 place;
  /// Of the highest face that has no corner there.
  double cover = -Infinity;
  /// The side of a square twice as large as the largest face that has a corner there.
  double spacing = 0;

  void Merge(const Spot& other) {
    cover = std::max(cover, other.cover);
    spacing = std::max(spacing, other.spacing);
  }
};

/// The box around some triangles on a map whose x repeats after `period`, unless that is 0.
struct RaySceneBounds {
  std::array<Interval, 3> box;
  double period = 0;

  /// False if they cannot change the query.
  bool MayChange(const Sightline& line) const;
  bool MayChange(const Spot& spot) const;
};

/// Exact horizons over triangles of any size. Embree finds the few that a ray passes over or under,
/// and each is then measured in double precision, so no answer depends on the other triangles.
class RayScene {
public:
  /// All queries must start within `whole`.
  RayScene(std::vector<Triangle> faces, const RaySceneBounds& own, const RaySceneBounds& whole,
           int threads);
  RayScene(const RayScene&) = delete;
  RayScene& operator=(const RayScene&) = delete;

  /// Several threads may call these at once.
  void Answer(Sightline& line) const;
  void Answer(Spot& spot) const;

private:
  /// Visits the triangles that reach above the segment, and some more, until `visit` returns true.
  template <class Visitor>
  void ForEachAbove(Point3 from, Point3 to, const Visitor& visit) const;

  std::vector<Triangle> triangles;
  RaySceneBounds bounds;
  /// Embree has single precision, so its boxes count from here and are wider by `margin`.
  Point2 origin;
  double margin;
  std::shared_ptr<RTCSceneTy> scene;
};

} // namespace hillshade
