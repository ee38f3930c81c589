#pragma once

#include "Core/Clouds/Places.h"
#include "Core/Mesh/Mesh.h"
#include "Core/Ranks/AllToAll.h"

namespace hillshade::clouds {

using Bounds = std::array<Interval, 3>;

/// Of the points of `pieces` on all ranks, leaving out a few that are far from the rest.
Bounds BoundsWithoutStrays(const std::vector<Mesh>& pieces, const Communicator& communicator);

/// Where a cloud is and how large, without its strays.
struct BoundingSphere {
  Point3 center{};
  /// To the farthest point; 1 if all the points coincide.
  double radius = 1;
  /// Half the sides of the bounding box, in radii.
  Point3 halfSides{};

  BoundingSphere() = default;
  /// Of the points of `pieces` on all ranks.
  BoundingSphere(const std::vector<Mesh>& pieces, const Communicator& communicator);

  Place PlaceOf(const Point3& point) const;
  Point3 PointOf(const Vector3& place) const { return place * radius + center; }
  /// In radii; at least 1, which matters only if all the points coincide.
  double LongestSide() const;
};

/// Up to `limit` distinct points of `pieces` on all ranks, each as far as can be from those before.
std::vector<Point3> SpreadPoints(const std::vector<Mesh>& pieces, int limit,
                                 const Communicator& communicator);

} // namespace hillshade::clouds
