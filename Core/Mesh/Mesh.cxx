#include "Core/Mesh/Mesh.h"

#include <algorithm>

namespace hillshade {
namespace {

double Dot(const Point3& a, const Point3& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Point3 Cross(const Point3& a, const Point3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Point3 Scaled(const Point3& a, double factor) {
  return {a[0] * factor, a[1] * factor, a[2] * factor};
}

/// A node's place on the datum (east, north, 0; or a unit vector on a globe) and its height.
struct Node {
  Point3 place;
  double height;
};

/// An area-weighted sum of the slopes of faces. The gradient is `moment`, rotated 90 degrees about
/// the vertical and divided by `area`.
struct Tilt {
  Point3 moment;
  double area;

  void Add(const Tilt& other) {
    for (int axis = 0; axis < 3; ++axis) {
      moment[axis] += other.moment[axis];
    }
    area += other.area;
  }
};

class Differentiator {
public:
  Differentiator(const Mesh& source, const MeshFrame& meshFrame, const Ground& ground,
                 Gradient method)
      : mesh(source), frame(meshFrame), geographic(ground.IsGeographic()), gradient(method),
        nodes(mesh.size), tilts(mesh.size, Tilt{}) {
    for (Index id = 0; id < mesh.size; ++id) {
      nodes[id] = Locate(id, ground.ellipsoid);
    }
  }

  MeshSlopes Run() {
    if (mesh.columns > 0) {
      AddLattice();
    } else {
      mesh.forEachFace([this](const Index* corners, Index count) { AddFace(corners, count); });
    }
    MeshSlopes slopes{Buffer<float>(mesh.size), Buffer<float>(mesh.size),
                      Buffer<double>(frame.heightsFromPoints ? mesh.size : 0)};
    for (Index id = 0; id < mesh.size; ++id) {
      const Point2 slope = SlopeAt(id);
      const bool missing = std::isnan(nodes[id].height);
      slopes.east[id] = missing ? Missing : static_cast<float>(std::clamp(slope[0], -1e15, 1e15));
      slopes.north[id] = missing ? Missing : static_cast<float>(std::clamp(slope[1], -1e15, 1e15));
      if (frame.heightsFromPoints) {
        slopes.heights[id] = nodes[id].height;
      }
    }
    slopes.isOpenRing = mesh.columns > 0 && ColumnsPerTurn() == mesh.columns;
    return slopes;
  }

private:
  Node Locate(Index id, const Ellipsoid& ellipsoid) const {
    const Point3 point = mesh.Point(id);
    Node node = {{point[frame.EastAxis()], point[frame.NorthAxis()], 0}, point[frame.upAxis]};
    if (frame.globe) {
      const double radius = std::sqrt(Dot(point, point));
      node = {Scaled(point, 1 / radius),
              frame.ellipsoidal ? HeightAboveEllipsoid(point, ellipsoid) : radius - frame.radius};
    }
    const double value = mesh.values ? mesh.values.At(id) : 0;
    if (std::isnan(value) || std::isnan(point[0])) {
      node.height = Missing;
    } else if (!frame.heightsFromPoints) {
      node.height = value;
    }
    return node;
  }

  Point3 Edge(Index from, Index to) const {
    const Point3& a = nodes[from].place;
    const Point3& b = nodes[to].place;
    Point3 edge = {b[0] - a[0], b[1] - a[1], b[2] - a[2]};
    if (geographic && std::abs(edge[0]) > 180) {
      edge[0] = std::remainder(edge[0], 360);
    }
    return edge;
  }

  Tilt CornerTilt(Index previous, Index corner, Index next) const {
    const Point3 a = Edge(corner, next);
    const Point3 b = Edge(corner, previous);
    const double riseA = nodes[next].height - nodes[corner].height;
    const double riseB = nodes[previous].height - nodes[corner].height;
    const double area = frame.globe ? Dot(Cross(a, b), nodes[corner].place) : Cross(a, b)[2];
    if (!std::isfinite(riseA + riseB + area) || area == 0) {
      return {};
    }
    const double winding = area > 0 ? 1 : -1;
    return {Scaled({riseB * a[0] - riseA * b[0], riseB * a[1] - riseA * b[1],
                    riseB * a[2] - riseA * b[2]},
                   winding),
            area * winding};
  }

  void AddFace(const Index* corners, Index count) {
    // The corners of a triangle all tilt alike.
    const bool shared = count == 3 || gradient == Gradient::Horn;
    Tilt whole{};
    for (Index k = 0; k < (count == 3 ? 1 : count); ++k) {
      const Tilt tilt = CornerTilt(corners[k == 0 ? count - 1 : k - 1], corners[k],
                                   corners[k + 1 == count ? 0 : k + 1]);
      (shared ? whole : tilts[corners[k]]).Add(tilt);
    }
    for (Index k = 0; shared && k < count; ++k) {
      tilts[corners[k]].Add(whole);
    }
  }

  /// The columns in one turn of the globe, or 0 if the lattice does not circle it.
  Index ColumnsPerTurn() const {
    if ((!frame.globe && !geographic) || mesh.columns < 4) {
      return 0;
    }
    const Index first = mesh.size / mesh.columns / 2 * mesh.columns;
    const Point3 step = Edge(first, first + 1);
    for (const Index turn : {mesh.columns, mesh.columns - 1, mesh.columns - 2}) {
      const double steps = Dot(Edge(first + turn - 1, first), step) / Dot(step, step);
      const Point3 gap = Edge(first + turn - 1, first);
      if (steps > 0.5 && Dot(gap, gap) < 2.25 * Dot(step, step)) {
        return turn;
      }
    }
    return 0;
  }

  void AddLattice() {
    const Index turn = ColumnsPerTurn();
    const Index quadsPerRow = turn > 0 ? turn : mesh.columns - 1;
    for (Index row = 0; row + mesh.columns < mesh.size; row += mesh.columns) {
      for (Index i = 0; i < quadsPerRow; ++i) {
        const Index next = row + (i + 1 == turn ? 0 : i + 1);
        const Index quad[] = {row + i, next, next + mesh.columns, row + i + mesh.columns};
        AddFace(quad, 4);
      }
    }
    for (Index row = 0; turn > 0 && row < mesh.size; row += mesh.columns) {
      std::copy_n(&tilts[row], mesh.columns - turn, &tilts[row + turn]);
    }
  }

  Point2 SlopeAt(Index id) const {
    const Tilt& tilt = tilts[id];
    if (tilt.area == 0) {
      return {0, 0};
    }
    if (!frame.globe) {
      return {-tilt.moment[1] / tilt.area, tilt.moment[0] / tilt.area};
    }
    const Point3& up = nodes[id].place;
    const double fromAxis = std::sqrt(up[0] * up[0] + up[1] * up[1]);
    if (fromAxis < 1e-7) {
      return {0, 0}; // no direction is east at a pole
    }
    const Point3 east = {-up[1] / fromAxis, up[0] / fromAxis, 0};
    const double scale = 1 / (tilt.area * frame.radius);
    return {-Dot(tilt.moment, Cross(up, east)) * scale, Dot(tilt.moment, east) * scale};
  }

  const Mesh& mesh;
  const MeshFrame& frame;
  bool geographic;
  Gradient gradient;
  Buffer<Node> nodes;
  Buffer<Tilt> tilts;
};

} // namespace

Point3 Mesh::Point(Index node) const {
  Point3 point = VisitType(points.type, [&](auto zero) -> Point3 {
    const auto* xyz = static_cast<const decltype(zero)*>(points.data) + 3 * node;
    return {static_cast<double>(xyz[0]), static_cast<double>(xyz[1]), static_cast<double>(xyz[2])};
  });
  if (points.IsHidden(node) || !std::isfinite(point[0] + point[1] + point[2])) {
    point[0] = Missing;
  }
  return point;
}

Point2 MeshFrame::PlaceOf(const Point3& point) const {
  if (!globe) {
    return {point[EastAxis()], point[NorthAxis()]};
  }
  return {std::atan2(point[1], point[0]) / RadiansPerDegree,
          std::atan2(point[2], std::hypot(point[0], point[1])) / RadiansPerDegree};
}

void ForEachClosingFace(const Mesh& mesh, const MeshSlopes& slopes, const FaceVisitor& visit) {
  for (Index row = 0; slopes.isOpenRing && row + mesh.columns < mesh.size; row += mesh.columns) {
    const Index quad[] = {row + mesh.columns - 1, row, row + mesh.columns,
                          row + 2 * mesh.columns - 1};
    visit(quad, 4);
  }
}

double HeightAboveEllipsoid(const Point3& point, const Ellipsoid& ellipsoid) {
  const double squash = 1 - ellipsoid.flattening;
  const double eccentricity2 = 1 - squash * squash;
  const double fromAxis = std::sqrt(point[0] * point[0] + point[1] * point[1]);
  // Bowring's latitude, by way of the reduced one; the height is insensitive to its error.
  const double reduced2 = squash * squash * fromAxis * fromAxis + point[2] * point[2];
  const double bend = eccentricity2 * ellipsoid.radius / (reduced2 * std::sqrt(reduced2));
  const double out = fromAxis * (1 - bend * squash * squash * squash * fromAxis * fromAxis);
  const double up = point[2] * (1 + bend / squash * point[2] * point[2]);
  return (fromAxis * out + point[2] * up -
          ellipsoid.radius * std::sqrt(out * out + squash * squash * up * up)) /
         std::sqrt(out * out + up * up);
}

MeshSlopes DifferentiateMesh(const Mesh& mesh, const MeshFrame& frame, const Ground& ground,
                             Gradient gradient) {
  if (mesh.IsCloud()) {
    MeshSlopes level{Buffer<float>(mesh.size), Buffer<float>(mesh.size, 0),
                     Buffer<double>(mesh.size)};
    for (Index id = 0; id < mesh.size; ++id) {
      const Point3 point = mesh.Point(id);
      level.east[id] = std::isnan(point[0]) ? Missing : 0;
      level.heights[id] = point[2] + level.east[id];
    }
    return level;
  }
  return Differentiator(mesh, frame, ground, gradient).Run();
}

} // namespace hillshade
