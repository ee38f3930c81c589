#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Geo/Ground.h"
#include "Core/Grid/Grid.h"
#include "Core/Mesh/Polygons.h"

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
  std::optional<Polygons> polygons;
  /// Optional flags. The lowest bit marks a ghost: a node that another piece owns.
  const std::uint8_t* ghosts = nullptr;

  bool IsGhost(Index node) const { return ghosts && (ghosts[node] & 1U) != 0; }

  /// A cloud is level at every node, and its heights are its z.
  bool IsCloud() const { return columns == 0 && !polygons; }

  /// The points' z, as a field of its own.
  Field Z() const {
    Field z = points;
    z.component = 2;
    return z;
  }

  /// 0 without an elevation array.
  double Value(Index node) const { return values ? values.At(node) : 0; }

  /// With NaN for x where the node is missing.
  Point3 Point(Index node) const {
    const auto load = [&](auto zero) -> Point3 {
      const auto* xyz = static_cast<const decltype(zero)*>(points.data) + 3 * node;
      return {static_cast<double>(xyz[0]), static_cast<double>(xyz[1]),
              static_cast<double>(xyz[2])};
    };
    Point3 point = points.type == ValueType::Double  ? load(double{})
                   : points.type == ValueType::Float ? load(float{})
                                                     : VisitType(points.type, load);
    if (points.IsHidden(node) || !std::isfinite(point[0] + point[1] + point[2])) {
      point[0] = Missing;
    }
    return point;
  }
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
  /// A point without its height; on a globe, a unit vector.
  Point3 OnDatum(Point3 point) const;
};

/// Along the ellipsoid's normal.
double HeightAboveEllipsoid(const Point3& point, const Ellipsoid& ellipsoid);

/// Per node; NaN where missing. A cloud has none.
struct MeshSlopes {
  Buffer<float> east;
  Buffer<float> north;
  /// Kept only where the mesh does not hold them itself. HeightOf knows where they are.
  Buffer<double> heights;
  /// Whether a lattice circles the globe without repeating a column.
  bool isOpenRing = false;
};

/// NaN where the node is missing.
inline double HeightOf(const Mesh& mesh, const MeshSlopes& slopes, const MeshFrame& frame,
                       Index node) {
  if (!slopes.east.Data()) {
    const Point3 point = mesh.Point(node);
    return std::isnan(point[0]) ? Missing : point[2];
  }
  return std::isnan(slopes.east[node]) ? Missing
         : slopes.heights.Data()       ? slopes.heights[node]
         : frame.heightsFromPoints     ? mesh.Point(node)[2]
                                       : mesh.values.At(node);
}

/// Of a mesh whose heights come from its points.
Field HeightsOfPoints(const Mesh& mesh, const MeshSlopes& slopes);

/// A cloud has none. With `slopes`, an open ring is closed.
Polygons FacesOf(const Mesh& mesh, const MeshSlopes* slopes = nullptr);
void ForEachFace(const Polygons& faces, const FaceVisitor& visit);

/// The derivatives of height toward east and north, in the data's own units, as the area-weighted
/// mean over the faces around each node, whichever way they are wound. On a regular lattice this
/// gives exactly the central and the Horn differences. The result does not depend on `threads`.
MeshSlopes DifferentiateMesh(const Mesh& mesh, const MeshFrame& frame, const Ground& ground,
                             Gradient gradient, int threads = 1);

} // namespace hillshade
