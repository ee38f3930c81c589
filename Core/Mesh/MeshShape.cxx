#include "Core/Mesh/MeshShape.h"

#include "Core/Base/Parallel.h"
#include "Core/Mesh/NodeLoads.h"

#include <algorithm>
#include <mutex>

namespace hillshade {
namespace {

/// What single-precision points can be off by, relative to their size.
constexpr double PointNoise = 1e-6;

/// All but whether it is planar.
MeshShape ShapeOfNodes(const Mesh& mesh, const Ellipsoid& ellipsoid, Index begin, Index end) {
  MeshShape shape;
  ForEachLoadedNode(mesh, begin, end, [&](Index id, const Vector3& point, double value) {
    if (std::isnan(point[0]) || std::isnan(value)) {
      return;
    }
    shape.nodes += mesh.IsGhost(id) ? 0 : 1;
    for (int axis = 0; axis < 3; ++axis) {
      shape.bounds[axis].Include(point[axis]);
    }
    const double distance = point.Length();
    shape.radius.Include(distance);
    const bool nearEllipsoid = std::abs(distance - ellipsoid.radius) < 0.01 * ellipsoid.radius;
    shape.aboveEllipsoid.Include(nearEllipsoid ? HeightAboveEllipsoid(point, ellipsoid) : distance);
    shape.zIsValues = shape.zIsValues && std::abs(point[2] - value) <= PointNoise * std::abs(value);
  });
  return shape;
}

} // namespace

const char* const NoHeightsMessage =
    "The input has no heights: it is flat and has no scalar array. Give it an array of heights and "
    "choose that as Elevation.";

MeshShape::MeshShape(const Mesh& mesh, const Ellipsoid& ellipsoid, int threads)
    : hasFaces(!mesh.IsCloud()) {
  if (!hasFaces) {
    nodes = static_cast<double>(mesh.size);
    return;
  }
  zIsValues = hasValues = static_cast<bool>(mesh.values);
  std::mutex turn;
  const auto measure = [&](Index begin, Index end) {
    const MeshShape share = ShapeOfNodes(mesh, ellipsoid, begin, end);
    const std::lock_guard lock(turn);
    Include(share);
  };
  ParallelFor(mesh.size, 1, {threads, {}}, [&] { return Worker(measure); });
  const double size = std::max({bounds[0].Length(), bounds[1].Length(), bounds[2].Length()});
  for (int axis = 0; axis < 3 && !bounds[0].Empty(); ++axis) {
    planar[axis] =
        bounds[axis].Length() <= 1e-12 * size + 0.25 * PointNoise * std::abs(bounds[axis].Middle());
  }
}

void MeshShape::Include(const MeshShape& other) {
  nodes += other.nodes;
  for (int axis = 0; axis < 3; ++axis) {
    bounds[axis].Include(other.bounds[axis]);
    planar[axis] = planar[axis] && other.planar[axis];
  }
  radius.Include(other.radius);
  aboveEllipsoid.Include(other.aboveEllipsoid);
  hasValues = hasValues && other.hasValues;
  zIsValues = zIsValues && other.zIsValues;
  hasFaces = hasFaces || other.hasFaces;
}

bool MeshShape::HasConstantRadius() const {
  // A small patch far from the origin also has nearly one radius. A sphere differs in that its
  // radius varies much less than any of its coordinates.
  const double thinnest = std::min({bounds[0].Length(), bounds[1].Length(), bounds[2].Length()});
  return !IsPlane() && radius.Length() <= std::min(PointNoise * radius.high, 0.1 * thinnest);
}

MeshFrame MeshShape::ChooseFrame(const Georeference& declared,
                                 const GroundSettings& settings) const {
  MeshFrame frame;
  if (bounds[0].Empty()) {
    frame.heightsFromPoints =
        !hasValues || (nodes > 0 && !hasFaces) || settings.heightFrom == HeightFrom::Points;
    return frame;
  }
  const bool plane = IsPlane();
  const bool constantRadius = HasConstantRadius();
  // A map far from the origin also has a narrow range of radii, but its range of z is narrower.
  const bool shell =
      !plane && radius.Length() < 0.35 * radius.high && radius.Length() < 0.5 * bounds[2].Length();
  frame.globe = settings.coordinates == Coordinates::Geocentric ||
                (settings.coordinates == Coordinates::Auto &&
                 (declared.coordinates == Coordinates::Geocentric || constantRadius ||
                  (declared.coordinates == Coordinates::Auto && shell)));

  const bool level = frame.globe ? constantRadius : plane;
  frame.heightsFromPoints = settings.heightFrom == HeightFrom::Points ||
                            (settings.heightFrom == HeightFrom::Auto && !level);
  if (!frame.heightsFromPoints && !hasValues) {
    throw Error(level
                    ? NoHeightsMessage
                    : "HeightFrom is Array, but the input has no scalar array. Set it to Points.");
  }
  if (frame.globe) {
    frame.radius = frame.heightsFromPoints ? radius.Middle() : EarthRadius;
    frame.ellipsoidal = aboveEllipsoid.Length() < radius.Length();
  } else if (plane && !frame.heightsFromPoints && !planar[2]) {
    frame.upAxis = planar[1] ? 1 : 0;
  }
  return frame;
}

} // namespace hillshade
