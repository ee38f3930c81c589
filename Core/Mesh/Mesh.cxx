#include "Core/Mesh/Mesh.h"

#include "Core/Grid/Vector3.h"

namespace hillshade {

Field HeightsOfPoints(const Mesh& mesh, const MeshSlopes& slopes) {
  Field kept;
  kept.data = slopes.heights.Data();
  kept.type = ValueType::Double;
  return kept ? kept : mesh.Z();
}

Polygons FacesOf(const Mesh& mesh, const MeshSlopes* slopes) {
  const bool closes = slopes && slopes->isOpenRing;
  return mesh.columns > 0 ? Polygons::OfLattice(mesh.columns, mesh.size, closes ? mesh.columns : 0)
                          : mesh.polygons.value_or(Polygons());
}

void ForEachFace(const Polygons& faces, const FaceVisitor& visit) {
  faces.ForEach(0, faces.count,
                [&](Index, const Index* corners, Index count) { visit(corners, count); });
}

Point2 MeshFrame::PlaceOf(const Point3& point) const {
  if (!globe) {
    return {point[EastAxis()], point[NorthAxis()]};
  }
  return {std::atan2(point[1], point[0]) / RadiansPerDegree,
          std::atan2(point[2], std::hypot(point[0], point[1])) / RadiansPerDegree};
}

Point3 MeshFrame::OnDatum(Point3 point) const {
  if (globe) {
    return Vector3(point).Unit();
  }
  point[upAxis] *= 0; // a missing x stays so
  return point;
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

} // namespace hillshade
