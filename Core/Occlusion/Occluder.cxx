#include "Core/Occlusion/Occluder.h"

namespace hillshade {

Point3 Occluder::Place(Index node, const MeshFrame& frame) const {
  if (grid) {
    const Index i = node % grid->columns.Size();
    const Index j = node / grid->columns.Size();
    const auto [x, y] = grid->Position(i, j);
    return {x, y, grid->heights.At(i, j)};
  }
  const Point3 point = mesh->Point(node);
  const double height = HeightOf(*mesh, *slopes, frame, node);
  if (!frame.globe) {
    return {point[frame.EastAxis()], point[frame.NorthAxis()], height};
  }
  return {std::atan2(point[1], point[0]) / RadiansPerDegree,
          std::atan2(point[2], std::hypot(point[0], point[1])) / RadiansPerDegree, height};
}

void Occluder::ForEachFace(const FaceVisitor& visit) const {
  hillshade::ForEachFace(
      grid ? Polygons::OfLattice(grid->columns.Size(), Size()) : FacesOf(*mesh, slopes), visit);
}

} // namespace hillshade
