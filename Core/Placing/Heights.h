#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Mesh/Mesh.h"

namespace hillshade {

/// Two neighbouring nodes of an axis, and how far a position is from the first to the second.
struct AxisSpan {
  Index first = 0;
  Index second = 0;
  /// NaN beyond the axis and the neighbours that it names.
  double share = Missing;
};
AxisSpan SpanAt(const Axis& axis, double position);

/// The bilinear mean of those of four nodes that `valueAt` has. NaN where they carry less than half
/// of the weight, which is where the display starts a hole.
template <class ValueAt>
double Bilinear(const AxisSpan& column, const AxisSpan& row, const ValueAt& valueAt) {
  double sum = 0;
  double weights = 0;
  for (unsigned corner = 0; corner < 4; ++corner) {
    const double weight = ((corner & 1U) ? column.share : 1 - column.share) *
                          ((corner & 2U) ? row.share : 1 - row.share);
    const double value = weight > 0 ? valueAt((corner & 1U) ? column.second : column.first,
                                              (corner & 2U) ? row.second : row.first)
                                    : Missing;
    if (!std::isnan(value)) {
      sum += weight * value;
      weights += weight;
    }
  }
  return weights >= 0.5 ? sum / weights : Missing;
}

/// These two set the heights of the places that the surface covers, and leave the others.
void SampleHeights(const Grid& grid, const std::vector<Point2>& places, double* heights,
                   const Execution& execution);

/// A mesh's faces over the map, with a height for each node.
struct MapMesh {
  /// NaN for z where the node is missing.
  std::vector<Point3> nodes;
  std::function<void(const FaceVisitor&)> forEachFace;
  /// The period of x; 0 unless it is a longitude.
  double turn = 0;

  /// The size along x and y of its smaller faces.
  Point2 CellSize() const;
};

/// Where faces overlap, or a place has a height already, the highest counts.
void SampleHeights(const MapMesh& mesh, const std::vector<Point2>& places, double* heights);

/// The weights of a triangle's corners at a place; not finite if it has no area on the map.
Point3 WeightsIn(const Point3& a, const Point3& b, const Point3& c, const Point2& place);

} // namespace hillshade
