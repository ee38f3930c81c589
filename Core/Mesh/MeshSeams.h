#pragma once

#include "Core/Ranks/AllToAll.h"
#include "Core/Slopes/Survey.h"

#include <unordered_map>

namespace hillshade {

/// A view of nodes, as yet without faces.
Mesh MeshOf(const std::vector<Point3>& points, const std::vector<double>& values);

/// Where the meshes of a dataset touch or overlap, on this rank or across ranks. Nodes are the same
/// if they have the same position and value. All ranks call each function together.
class MeshSeams {
public:
  /// `means` says that the values are writable doubles: at each node, the mean over this mesh's
  /// faces alone. They then become the means over the faces of all meshes.
  MeshSeams(const std::vector<const Mesh*>& mine, bool means, const Communicator& communicator);

  /// Gives the nodes on a seam the slopes that they would have in one mesh.
  void Mend(const std::vector<MeshSlopes>& slopes, const Differentiate& differentiate) const;

private:
  /// A node on the rim of one mesh, which another may have too. Meshes are numbered over all ranks.
  struct Query {
    Index from;
    Index to;
    std::uint64_t key;
    double value;
    Index faces;
  };
  /// One corner of a face that is sent to the mesh `to` in answer to a query.
  struct Corner {
    Index to;
    /// How many corners the face has.
    Index corners;
    Point3 point;
    double value;
  };
  struct MeshBounds {
    Index rank;
    std::array<Interval, 3> box;
  };
  /// The faces around the seams of one mesh, its neighbours' included.
  struct Fringe {
    std::vector<Point3> points;
    std::vector<double> values;
    Polygons faces;
    /// A node of the mesh, and the same node here.
    std::vector<std::pair<Index, Index>> nodes;
  };
  /// The nodes on a mesh's boundary by KeyOf, each with its number of faces.
  using Rim = std::unordered_multimap<std::uint64_t, std::pair<Index, Index>>;

  /// A hash that is the same for nodes that coincide.
  std::uint64_t KeyOf(const Point3& point, double value) const;
  std::uint64_t KeyOf(const Mesh& mesh, Index node) const;
  /// The three steps: each mesh asks its neighbours about the nodes on its rim, they answer with
  /// their faces at those nodes, and it welds them to its own.
  Rim Ask(const Mesh& mesh, Index number, Messages<Query>& messages) const;
  void Answer(const Mesh& mesh, const std::vector<Query>& queries,
              Messages<Corner>& messages) const;
  Fringe Weld(const Mesh& mesh, const Rim& rim, const std::vector<Corner>& foreign) const;

  bool byPositionAlone;
  std::vector<MeshBounds> pieces;
  /// Positions that differ by less are taken to differ by rounding.
  double grain = 1;
  std::vector<Fringe> fringes;
};

/// Closes a curvilinear grid around the globe when its first and last columns are on different
/// ranks. `mine` is this rank's piece, or null, and starts at the column and row `first`. All ranks
/// call this together.
void MendDateLine(const Mesh* mine, const std::array<Index, 2>& first, const MeshSlopes* slopes,
                  const Differentiate& differentiate, const Communicator& communicator);

} // namespace hillshade
