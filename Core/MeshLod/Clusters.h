#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Lod/Projection.h"
#include "Core/Mesh/Mesh.h"

namespace hillshade {

/// Finds where `count` nodes are drawn, and their heights. A missing node has a place that is not
/// known. It is called on several threads at once.
using PlaceNodes =
    std::function<void(const Index* nodes, Index count, Vector3* places, double* heights)>;

/// What some drawn points span.
struct PointSpread {
  std::array<Interval, 3> box;
  Interval heights;
  /// Of the distance from the origin.
  Interval squaredRadii;

  void Include(const Vector3& place, double height);
  void Include(const PointSpread& other);
};

/// How finely a cluster is drawn.
struct MeshDetail {
  /// Two levels make a factor of 2.
  int level = 0;
  /// Whether the faces themselves are drawn.
  bool full = true;

  /// The length of a texel's side, which is about that of a pixel.
  double Texel() const { return std::exp2(level / 2.0); }
  bool operator==(const MeshDetail& other) const {
    return full == other.full && (full || level == other.level);
  }
};

/// Faces of a mesh that lie close together. It holds their numbers alone, in a byte or two each if
/// the mesh is shuffled, and else in far less.
class FaceCluster {
public:
  std::array<Interval, 3> box;

  Index FaceCount() const { return count; }
  /// In ascending order.
  std::vector<Index> Faces() const;

  /// Nothing if it is out of sight. `frame` says which way is up where it is drawn.
  std::optional<MeshDetail> DetailIn(const Projection& camera, const MeshFrame& frame) const;

  /// `face` must be above all that it has.
  void Add(Index face);
  /// The same holds for the faces of `later`.
  void Append(const FaceCluster& later);

private:
  /// From each face to the next, seven bits to a byte, lowest first. A step of 0 is followed by a
  /// byte that counts steps of 1.
  std::vector<std::uint8_t> steps;
  Index count = 0;
  Index last = -1;
  /// The byte that counts the last steps, or 0 if the last was longer.
  int run = 0;
};

struct Clusters {
  std::vector<FaceCluster> list;
  /// Of all nodes that are not missing, whether or not a face uses them.
  PointSpread spread;
};

/// Shares out the faces that are not `skipped` and have no missing corner. `skipped` may be empty.
/// The result does not depend on the number of threads.
Clusters ClusterFaces(const Polygons& faces, const std::vector<bool>& skipped, Index nodeCount,
                      const PlaceNodes& place, const MeshFrame& frame, const Execution& execution,
                      Index facesPerCluster = 49152);

} // namespace hillshade
