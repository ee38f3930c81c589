#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Geo/Ground.h"
#include "Core/Grid/Grid.h"

#include <functional>

namespace hillshade {

using FaceVisitor = std::function<void(const Index* corners, Index count)>;

/// A surface whose nodes each have their own position.
struct Mesh {
  Index size = 0;
  /// Three components. Its flags hide nodes.
  Field points;
  /// The elevation array, if there is one. Its missing values are holes even if the heights come
  /// from the points.
  Field values;
  /// A curvilinear grid gives its row length, and any other mesh its polygons; a cloud neither.
  Index columns = 0;
  std::function<void(const FaceVisitor&)> forEachFace;
  /// Optional flags. The lowest bit marks a ghost: a node that another piece owns.
  const std::uint8_t* ghosts = nullptr;

  bool IsGhost(Index node) const { return ghosts && (ghosts[node] & 1U) != 0; }

  /// A cloud is level at every node, and its heights are its z.
  bool IsCloud() const { return columns == 0 && !forEachFace; }

  /// The points' z, as a field of its own.
  Field Z() const {
    Field z = points;
    z.component = 2;
    return z;
  }

  /// With NaN for x where the node is missing.
  Point3 Point(Index node) const;
};

/// Which way is up on the meshes of a dataset, and where their heights are.
struct MeshFrame {
  bool heightsFromPoints = false;
  /// The world axis that points up, unless the mesh is a globe.
  int upAxis = 2;
  bool globe = false;
  /// For a globe: the radius that ground steps have, and whether heights start at the ellipsoid.
  double radius = 1;
  bool ellipsoidal = false;

  int EastAxis() const { return upAxis == 0 ? 1 : 0; }
  int NorthAxis() const { return upAxis == 2 ? 1 : 2; }
  /// Where a point lies on the map; on a globe, its longitude and latitude.
  Point2 PlaceOf(const Point3& point) const;
};

/// Along the ellipsoid's normal.
double HeightAboveEllipsoid(const Point3& point, const Ellipsoid& ellipsoid);

/// Per node; NaN where missing.
struct MeshSlopes {
  Buffer<float> east;
  Buffer<float> north;
  /// Kept only where the heights come from the points.
  Buffer<double> heights;
  /// Whether a lattice circles the globe without repeating a column.
  bool isOpenRing = false;
};

/// The faces that join such a lattice's last column to its first.
void ForEachClosingFace(const Mesh& mesh, const MeshSlopes& slopes, const FaceVisitor& visit);

/// The derivatives of height toward east and north, in the data's own units, as the area-weighted
/// mean over the faces around each node, whichever way they are wound. On a regular lattice this
/// gives exactly the central and the Horn differences.
MeshSlopes DifferentiateMesh(const Mesh& mesh, const MeshFrame& frame, const Ground& ground,
                             Gradient gradient);

} // namespace hillshade
