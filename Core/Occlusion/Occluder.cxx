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
  const double height = mesh->IsCloud()           ? (std::isnan(point[0]) ? Missing : point[2])
                        : frame.heightsFromPoints ? slopes->heights[node]
                        : std::isnan(slopes->east[node]) ? Missing
                                                         : mesh->values.At(node);
  if (!frame.globe) {
    return {point[frame.EastAxis()], point[frame.NorthAxis()], height};
  }
  return {std::atan2(point[1], point[0]) / RadiansPerDegree,
          std::atan2(point[2], std::hypot(point[0], point[1])) / RadiansPerDegree, height};
}

void Occluder::ForEachFace(const FaceVisitor& visit) const {
  const Index columns = grid ? grid->columns.Size() : mesh->columns;
  if (columns == 0) {
    if (!mesh->IsCloud()) {
      mesh->forEachFace(visit);
    }
    return;
  }
  for (Index row = 0; row + columns < Size(); row += columns) {
    for (Index node = row; node + 1 < row + columns; ++node) {
      const Index quad[] = {node, node + 1, node + 1 + columns, node + columns};
      visit(quad, 4);
    }
  }
  if (!grid && slopes) {
    ForEachClosingFace(*mesh, *slopes, visit);
  }
}

} // namespace hillshade
