#pragma once

#include "Core/Mesh/Mesh.h"

namespace hillshade {

/// The measurements that tell a plane from a surface and from a globe. They add up over pieces.
struct MeshShape {
  double nodes = 0;
  std::array<Interval, 3> bounds;
  Interval radius;
  Interval aboveEllipsoid;
  /// Whether each piece lies in a plane across that axis.
  std::array<bool, 3> planar = {true, true, true};
  bool hasValues = true;
  /// Whether z repeats the elevation array, as after a warp, and so has its unit.
  bool zIsValues = true;
  /// Clouds add their nodes and nothing else.
  bool hasFaces = false;

  MeshShape() = default;
  MeshShape(const Mesh& mesh, const Ellipsoid& ellipsoid, int threads = 1);
  void Include(const MeshShape& other);

  bool IsPlane() const { return planar[0] || planar[1] || planar[2]; }
  bool HasConstantRadius() const;

  /// Resolves `HeightFrom` and whether the mesh is a globe. Throws if there are no heights.
  MeshFrame ChooseFrame(const Georeference& declared, const GroundSettings& settings) const;
};

/// What to say when a dataset has no heights.
extern const char* const NoHeightsMessage;

} // namespace hillshade
