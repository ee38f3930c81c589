#include "Core/Mesh/MeshGaps.h"

#include "Core/Grid/Vector3.h"

#include <utility>

namespace hillshade {
namespace {

struct RimNode {
  /// On the datum, so that heights and the date line play no part in what is near.
  Point3 place;
  Point3 point;
  double height;
  Index id;
  /// The rank, and the piece's first node there.
  std::array<Index, 2> owner;
};

/// The fourth corner of a parallelogram, opposite `origin`.
Vector3 Completed(const Vector3& a, const Vector3& b, const Vector3& origin) {
  return a + b - origin;
}

double Distance(const Vector3& a, const Vector3& b) {
  return (a - b).Length();
}

/// The distance along an oblique unit vector, so that the nodes of a straight row differ in it.
double SortKey(const Point3& place) {
  return 0.4759 * place[0] + 0.6377 * place[1] + 0.6057 * place[2];
}

Index RowsOf(const MeshPiece& piece) {
  return piece.mesh->columns > 0 ? piece.mesh->size / piece.mesh->columns : 0;
}

class Rims {
public:
  Rims(const std::vector<MeshPiece>& mine, const MeshFrame& meshFrame, bool inDegrees,
       const Communicator& communicator)
      : frame(meshFrame), geographic(inDegrees), rank(communicator.rank) {
    for (const MeshPiece& piece : mine) {
      const Index columns = piece.mesh->columns;
      const Index rows = RowsOf(piece);
      for (Index j = 0; j < rows; ++j) {
        const Index step = j == 0 || j == rows - 1 ? 1 : std::max<Index>(1, columns - 1);
        for (Index i = 0; i < columns; i += step) {
          if (const RimNode node = NodeOf(piece, j * columns + i); !std::isnan(node.place[0])) {
            all.push_back(node);
          }
        }
      }
    }
    all = GatherRecords(all, communicator.gather);
    std::stable_sort(all.begin(), all.end(), [](const RimNode& a, const RimNode& b) {
      return SortKey(a.place) < SortKey(b.place);
    });
  }

  RimNode NodeOf(const MeshPiece& piece, Index node) const {
    const Point3 point = piece.mesh->Point(node);
    Point3 place = frame.OnDatum(point);
    if (geographic && !frame.globe) {
      const double east = point[frame.EastAxis()] * RadiansPerDegree;
      const double north = point[frame.NorthAxis()] * RadiansPerDegree;
      place = {std::cos(east) * std::cos(north), std::sin(east) * std::cos(north), std::sin(north)};
    }
    place[0] = std::isnan(point[0]) ? Missing : place[0];
    const double height = HeightOf(*piece.mesh, *piece.slopes, frame, node);
    return {place, point, height, piece.first + node, {rank, piece.first}};
  }

  /// The nearest node to `place`, if that is under half as far from it as `own` is, and both have
  /// heights. It must be another piece's, unless the search goes around a `ring`.
  const RimNode* Find(const Point3& place, const RimNode& own, bool ring = false) const {
    double reach = Distance(place, own.place) / 2;
    const RimNode* found = nullptr;
    auto node = std::partition_point(all.begin(), all.end(), [&](const RimNode& other) {
      return SortKey(other.place) < SortKey(place) - reach;
    });
    for (; node != all.end() && SortKey(node->place) < SortKey(place) + reach; ++node) {
      if ((ring || node->owner != own.owner) && Distance(node->place, place) < reach) {
        reach = Distance(node->place, place);
        found = &*node;
      }
    }
    return found && !std::isnan(found->height + own.height) ? found : nullptr;
  }

  /// Of 1, 2 or 4 nodes, of which the first is the piece's own.
  GapCorner Mean(std::initializer_list<const RimNode*> nodes) const {
    const RimNode& own = **nodes.begin();
    const auto count = static_cast<double>(nodes.size());
    GapCorner mean;
    for (const RimNode* node : nodes) {
      Point3 point = node->point;
      if (const int east = frame.EastAxis(); geographic) {
        point[east] -= 360 * std::round((point[east] - own.point[east]) / 360);
      }
      for (int axis = 0; axis < 3; ++axis) {
        mean.point[axis] += point[axis] / count;
      }
      mean.height += node->height / count;
    }
    for (std::size_t index = 0; index < mean.nodes.size(); ++index) {
      const RimNode* node = nodes.begin()[index % nodes.size()];
      mean.nodes[index] = node->owner[0] == rank ? node->id : own.id;
    }
    return mean;
  }

private:
  const MeshFrame& frame;
  bool geographic;
  Index rank;
  std::vector<RimNode> all;
};

void AddFacesAround(const MeshPiece& piece, std::size_t number, const Rims& rims,
                    std::vector<GapFace>& faces) {
  const std::array<Index, 2> size = {piece.mesh->columns, RowsOf(piece)};
  if (size[0] < 2 || size[1] < 2) {
    return;
  }
  using Node = std::array<Index, 2>;
  const auto at = [&](const Node& node) { return rims.NodeOf(piece, node[1] * size[0] + node[0]); };
  const auto cellAt = [&](const Node& node) {
    return std::min(node[1], size[1] - 2) * (size[0] - 1) + std::min(node[0], size[0] - 2);
  };
  const auto beyond = [&](const Node& node, int axis, bool ring = false) {
    Node inner = node;
    inner[axis] += node[axis] == 0 ? 1 : -1;
    const RimNode own = at(node);
    return rims.Find(Completed(own.place, own.place, at(inner).place), own, ring);
  };
  for (int axis = 0; axis < 2; ++axis) {
    for (const Index edge : {Index{0}, size[axis] - 1}) {
      Node from{};
      from[axis] = edge;
      const RimNode* after = beyond(from, axis);
      for (Node to = from; ++to[1 - axis] < size[1 - axis]; from = to) {
        const RimNode* before = std::exchange(after, beyond(to, axis));
        if (before && after && piece.isDrawn(cellAt(from))) {
          const RimNode a = at(from);
          const RimNode b = at(to);
          faces.push_back({number,
                           cellAt(from),
                           {rims.Mean({&a}), rims.Mean({&b}), rims.Mean({&b, after}),
                            rims.Mean({&a, before})}});
        }
      }
    }
  }
  for (const Index j : {Index{0}, size[1] - 1}) {
    for (const Index i : {Index{0}, size[0] - 1}) {
      const RimNode own = at({i, j});
      const RimNode* a = beyond({i, j}, 0, piece.slopes->isOpenRing);
      const RimNode* b = beyond({i, j}, 1);
      const RimNode* opposite =
          a && b ? rims.Find(Completed(a->place, b->place, own.place), own) : nullptr;
      if (opposite && opposite != a && opposite != b && piece.isDrawn(cellAt({i, j}))) {
        faces.push_back({number,
                         cellAt({i, j}),
                         {rims.Mean({&own}), rims.Mean({&own, a}),
                          rims.Mean({&own, a, opposite, b}), rims.Mean({&own, b})}});
      }
    }
  }
}

} // namespace

std::vector<GapFace> FacesInGaps(const std::vector<MeshPiece>& mine, const MeshFrame& frame,
                                 bool geographic, const Communicator& communicator) {
  std::vector<GapFace> faces;
  if (Total(static_cast<Index>(mine.size()), communicator.gather) > 1) {
    const Rims rims(mine, frame, geographic, communicator);
    for (std::size_t number = 0; number < mine.size(); ++number) {
      AddFacesAround(mine[number], number, rims, faces);
    }
  }
  return faces;
}

} // namespace hillshade
