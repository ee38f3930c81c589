#include "Core/Base/Parallel.h"
#include "Core/Mesh/NodeLoads.h"

#include <atomic>

namespace hillshade {
namespace {

/// A node's place on the datum (east, north, 0; or a unit vector on a globe) and its height.
struct DatumNode {
  Vector3 place;
  double height;
};

/// An area-weighted sum of the slopes of faces. The gradient is `moment`, rotated 90 degrees about
/// the vertical and divided by `area`.
struct Tilt {
  Vector3 moment;
  double area = 0;
};

/// What one face adds to the sums of one node. Floats, so that the slopes' own memory can hold two
/// of the sums.
struct SlopeTerm {
  Index node;
  float east;
  float north;
  float area;
};

/// Leaves room for sums.
float Narrow(double value) {
  return static_cast<float>(std::max(-1e30, std::min(value, 1e30)));
}

/// The corners of some faces, one face after another.
struct CornerRun {
  std::vector<Index> counts;
  std::vector<Index> ids;
  std::vector<Vector3> points;
  std::vector<double> values;
};

Index CornerCount(const Polygons& faces, Index begin, Index end) {
  return faces.sides > 0 ? faces.sides * (end - begin) : faces.starts[end] - faces.starts[begin];
}

/// Threads find the terms of some faces each, and then add up those of some nodes each. So no two
/// write to one node, and a node gets its terms in the order of the faces.
class Differentiator {
public:
  Differentiator(const Mesh& source, const MeshFrame& meshFrame, const Ground& ground,
                 Gradient method, int threads)
      : mesh(source), frame(meshFrame), ellipsoid(ground.ellipsoid),
        geographic(ground.IsGeographic()),
        gradient(method), execution{threads, {}}, slopes{Buffer<float>(mesh.size),
                                                         Buffer<float>(mesh.size),
                                                         {}},
        areas(mesh.size) {}

  MeshSlopes Run() {
    std::atomic<bool> lacksValues = false;
    ForEachHeight([&](Index node, double height) {
      const bool missing = std::isnan(height);
      slopes.east[node] = slopes.north[node] = missing ? Missing : 0;
      areas[node] = 0;
      if (missing && mesh.values && !lacksValues) {
        lacksValues = true;
      }
    });
    if (frame.heightsFromPoints && (frame.globe || lacksValues)) { // else they are just its z
      Buffer<double> heights(mesh.size);
      ForEachHeight([&](Index node, double height) { heights[node] = height; });
      slopes.heights = std::move(heights);
    }
    const Index turn = mesh.columns > 0 ? ColumnsPerTurn() : 0;
    AddFaces(turn > 0 ? Polygons::OfLattice(mesh.columns, mesh.size, turn) : FacesOf(mesh));
    ForEach(mesh.size, 1, [&](Index node) {
      for (float* slope : {&slopes.east[node], &slopes.north[node]}) {
        *slope = areas[node] > 0 ? std::clamp(*slope / areas[node], -1e15F, 1e15F) : *slope;
      }
    });
    for (Index row = 0; turn > 0 && row < mesh.size; row += mesh.columns) {
      for (Index node = row; node + turn < row + mesh.columns; ++node) {
        if (!std::isnan(slopes.east[node + turn])) {
          const bool known = !std::isnan(slopes.east[node]);
          slopes.east[node + turn] = known ? slopes.east[node] : 0;
          slopes.north[node + turn] = known ? slopes.north[node] : 0;
        }
      }
    }
    slopes.isOpenRing = turn > 0 && turn == mesh.columns;
    return std::move(slopes);
  }

private:
  /// Has room for more terms than it holds, so that adding one needs no test.
  struct Terms {
    std::vector<SlopeTerm> room;
    SlopeTerm* end = nullptr;
    /// Keeps the lists of two threads off one line of the cache.
    std::array<char, 64> padding{};
  };

  template <class Visitor>
  void ForEach(Index count, Index nodesEach, const Visitor& visit) const {
    ParallelFor(count, nodesEach, execution, [&]() -> Worker {
      return [&](Index begin, Index end) {
        for (Index item = begin; item < end; ++item) {
          visit(item);
        }
      };
    });
  }

  template <class Visitor>
  void ForEachHeight(const Visitor& visit) const {
    const auto work = [&](Index begin, Index end) {
      ForEachLoadedNode(mesh, begin, end, [&](Index id, const Vector3& point, double value) {
        visit(id, NodeAt(id, point, value).height);
      });
    };
    ParallelFor(mesh.size, 1, execution, [&] { return Worker(work); });
  }

  DatumNode Locate(Index id) const { return NodeAt(id, mesh.Point(id), 0); }

  DatumNode NodeAt(Index id, const Vector3& point, double value) const {
    DatumNode node = {{point[0], point[1], 0}, point[2]};
    if (frame.globe) {
      const double radius = point.Length();
      node = {point * (1 / radius), radius - frame.radius};
      if (frame.ellipsoidal && frame.heightsFromPoints) {
        node.height =
            slopes.heights.Data() ? slopes.heights[id] : HeightAboveEllipsoid(point, ellipsoid);
      }
    } else if (frame.upAxis != 2) {
      node = {{point[frame.EastAxis()], point[frame.NorthAxis()], 0}, point[frame.upAxis]};
    }
    if (std::isnan(value) || std::isnan(point[0])) {
      node.height = Missing;
    } else if (!frame.heightsFromPoints) {
      node.height = value;
    }
    return node;
  }

  Vector3 Edge(const DatumNode& from, const DatumNode& to) const {
    Vector3 edge = to.place - from.place;
    if (geographic && std::abs(edge[0]) > 180) {
      edge[0] = std::remainder(edge[0], 360);
    }
    return edge;
  }

  Tilt CornerTilt(const DatumNode& previous, const DatumNode& corner, const DatumNode& next) const {
    const Vector3 a = Edge(corner, next);
    const Vector3 b = Edge(corner, previous);
    const double riseA = next.height - corner.height;
    const double riseB = previous.height - corner.height;
    const double area = frame.globe ? a.Cross(b).Dot(corner.place) : a.Cross(b)[2];
    if (!std::isfinite(riseA + riseB + area) || area == 0) {
      return {};
    }
    return {(a * riseB - b * riseA) * std::copysign(1.0, area), std::abs(area)};
  }

  SlopeTerm TermOf(Index id, const DatumNode& node, const Tilt& tilt) const {
    Point2 term = {-tilt.moment[1], tilt.moment[0]};
    if (frame.globe) {
      const Vector3& up = node.place;
      const double fromAxis = std::sqrt(up[0] * up[0] + up[1] * up[1]);
      const Vector3 east = Vector3(-up[1], up[0], 0) * (1 / (fromAxis * frame.radius));
      // No direction is east at a pole.
      term = fromAxis >= 1e-7 ? Point2{-tilt.moment.Dot(up.Cross(east)), tilt.moment.Dot(east)}
                              : Point2{};
    }
    return {id, Narrow(term[0]), Narrow(term[1]), Narrow(tilt.area)};
  }

  /// `lists` has one for each owner of nodes, and their number is a power of 2.
  void FindTerms(const Polygons& faces, Index begin, Index end, std::vector<Terms>& lists) const {
    const auto most = static_cast<std::size_t>(CornerCount(faces, begin, end));
    for (Terms& terms : lists) {
      terms.room.resize(std::max(terms.room.size(), most));
      terms.end = terms.room.data();
    }
    constexpr Index facesPerRun = 256;
    CornerRun corners;
    for (Index first = begin; first < end; first += facesPerRun) {
      const Index last = std::min(end, first + facesPerRun);
      const Index size = CornerCount(faces, first, last);
      corners.ids.resize(size);
      corners.counts.resize(last - first);
      Index* next = corners.ids.data();
      faces.ForEach(first, last, [&](Index face, const Index* ids, Index count) {
        for (Index k = 0; k < count; ++k) {
          *next++ = ids[k];
        }
        corners.counts[face - first] = count;
      });
      corners.points.resize(size);
      corners.values.resize(size);
      LoadPoints(mesh, corners.ids.data(), size, corners.points.data());
      LoadValues(mesh.values, corners.ids.data(), size, corners.values.data());
      const bool plain = !frame.globe && frame.upAxis == 2 && !geographic;
      if (plain && faces.sides == 3) {
        AddPlain<3>(corners, lists);
      } else if (plain && faces.sides == 4) {
        AddPlain<4>(corners, lists);
      } else {
        AddPolygons(corners, lists);
      }
    }
  }

  static void Add(const SlopeTerm& term, Terms* lists, std::size_t mask) {
    *lists[(term.node >> 10) & mask].end++ = term;
  }

  /// AddPolygons for the usual cases, which is quicker: on a plane, faces of one size.
  template <int Sides>
  void AddPlain(const CornerRun& corners, std::vector<Terms>& lists) const {
    const std::size_t mask = lists.size() - 1;
    const bool fromPoints = frame.heightsFromPoints;
    const bool shared = Sides == 3 || gradient == Gradient::Horn;
    const Vector3* point = corners.points.data();
    const double* value = corners.values.data();
    for (auto id = corners.ids.begin(); id != corners.ids.end();
         id += Sides, point += Sides, value += Sides) {
      double east = 0;
      double north = 0;
      double whole = 0;
      for (int k = 0; k < (Sides == 3 ? 1 : Sides); ++k) {
        const int next = (k + 1) % Sides;
        const int previous = (k + Sides - 1) % Sides;
        const Vector3 a = point[next] - point[k];
        const Vector3 b = point[previous] - point[k];
        const double riseA = fromPoints ? a[2] : value[next] - value[k];
        const double riseB = fromPoints ? b[2] : value[previous] - value[k];
        const double area = a[0] * b[1] - a[1] * b[0];
        if (std::isfinite(riseA + riseB + area + value[k] + value[next] + value[previous]) &&
            area != 0) {
          const double winding = std::copysign(1.0, area);
          east += (b[1] * riseA - a[1] * riseB) * winding;
          north += (a[0] * riseB - b[0] * riseA) * winding;
          whole += std::abs(area);
        }
        if (!shared) {
          Add({id[k], Narrow(east), Narrow(north), Narrow(whole)}, lists.data(), mask);
          east = north = whole = 0;
        }
      }
      SlopeTerm term = {0, Narrow(east), Narrow(north), Narrow(whole)};
      for (int k = 0; shared && k < Sides; ++k) {
        term.node = id[k];
        Add(term, lists.data(), mask);
      }
    }
  }

  void AddPolygons(const CornerRun& corners, std::vector<Terms>& lists) const {
    std::vector<DatumNode> nodes(corners.ids.size());
    for (std::size_t k = 0; k < nodes.size(); ++k) {
      nodes[k] = NodeAt(corners.ids[k], corners.points[k], corners.values[k]);
    }
    const Index* id = corners.ids.data();
    const DatumNode* node = nodes.data();
    const auto add = [&](Index k, const Tilt& tilt) {
      Add(TermOf(id[k], node[k], tilt), lists.data(), lists.size() - 1);
    };
    for (const Index count : corners.counts) {
      // The corners of a triangle all tilt alike.
      const bool shared = count == 3 || gradient == Gradient::Horn;
      Tilt whole;
      for (Index k = 0; k < (count == 3 ? 1 : count); ++k) {
        const Tilt tilt =
            CornerTilt(node[k == 0 ? count - 1 : k - 1], node[k], node[k + 1 == count ? 0 : k + 1]);
        whole = {whole.moment + tilt.moment, whole.area + tilt.area};
        if (!shared) {
          add(k, tilt);
        }
      }
      for (Index k = 0; shared && k < count; ++k) {
        add(k, whole);
      }
      id += count;
      node += count;
    }
  }

  void AddFaces(const Polygons& faces) {
    constexpr Index facesPerShare = 16384;
    constexpr Index oneThreadEach = Index{1} << 20;
    const Index shares = std::clamp<Index>(faces.count / facesPerShare, 1, execution.threads);
    const Index owners = Index{1} << std::min(2, std::ilogb(shares));
    std::vector<std::vector<Terms>> found(shares, std::vector<Terms>(owners));
    for (Index first = 0; first < faces.count; first += shares * facesPerShare) {
      ForEach(shares, oneThreadEach, [&](Index share) {
        const Index begin = std::min(faces.count, first + share * facesPerShare);
        FindTerms(faces, begin, std::min(faces.count, begin + facesPerShare), found[share]);
      });
      ForEach(owners, oneThreadEach, [&](Index owner) {
        for (const std::vector<Terms>& lists : found) {
          std::for_each<const SlopeTerm*>(lists[owner].room.data(), lists[owner].end,
                                          [&](const SlopeTerm& term) {
                                            slopes.east[term.node] += term.east;
                                            slopes.north[term.node] += term.north;
                                            areas[term.node] += term.area;
                                          });
        }
      });
    }
  }

  /// The columns in one turn of the globe, or 0 if the lattice does not circle it.
  Index ColumnsPerTurn() const {
    if ((!frame.globe && !geographic) || mesh.columns < 4) {
      return 0;
    }
    const Index first = mesh.size / mesh.columns / 2 * mesh.columns;
    const Vector3 step = Edge(Locate(first), Locate(first + 1));
    for (const Index turn : {mesh.columns, mesh.columns - 1, mesh.columns - 2}) {
      const Vector3 gap = Edge(Locate(first + turn - 1), Locate(first));
      // About one more step leads from the last of them to the first.
      if (gap.Dot(step) > 0.5 * step.SquaredLength() && gap.Length() < 1.5 * step.Length()) {
        return turn;
      }
    }
    return 0;
  }

  const Mesh& mesh;
  const MeshFrame frame;
  Ellipsoid ellipsoid;
  bool geographic;
  Gradient gradient;
  Execution execution;
  /// Until the end, the slopes are sums that have yet to be divided by the areas.
  MeshSlopes slopes;
  Buffer<float> areas;
};

} // namespace

MeshSlopes DifferentiateMesh(const Mesh& mesh, const MeshFrame& frame, const Ground& ground,
                             Gradient gradient, int threads) {
  if (mesh.IsCloud()) {
    return {};
  }
  return Differentiator(mesh, frame, ground, gradient, threads).Run();
}

} // namespace hillshade
