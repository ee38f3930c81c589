#include "Core/Mesh/NodeLoads.h"

namespace hillshade {

void LoadPoints(const Mesh& mesh, const Index* nodes, Index count, Vector3* points) {
  VisitType(mesh.points.type, [&](auto zero) {
    const auto* all = static_cast<const decltype(zero)*>(mesh.points.data);
    for (Index k = 0; k < count; ++k) {
      const auto* xyz = all + 3 * nodes[k];
      points[k] = {static_cast<double>(xyz[0]), static_cast<double>(xyz[1]),
                   static_cast<double>(xyz[2])};
    }
  });
  for (Index k = 0; k < count; ++k) {
    if (!std::isfinite(points[k][0] + points[k][1] + points[k][2])) {
      points[k][0] = Missing;
    }
  }
  for (Index k = 0; mesh.points.flags && k < count; ++k) {
    points[k][0] = mesh.points.IsHidden(nodes[k]) ? Missing : points[k][0];
  }
}

void LoadValues(const Field& field, const Index* nodes, Index count, double* values) {
  if (!field) {
    std::fill_n(values, count, 0.0);
    return;
  }
  VisitType(field.type, [&](auto zero) {
    using T = decltype(zero);
    const T* all =
        static_cast<const T*>(field.data) + field.layout.first * field.components + field.component;
    const Index stride = field.layout.columnStride * field.components;
    for (Index k = 0; k < count; ++k) {
      values[k] = static_cast<double>(all[stride * nodes[k]]);
    }
    for (const double marker : field.noData) {
      const std::optional<T> stored = AsStored<T>(marker);
      for (Index k = 0; stored && k < count; ++k) {
        values[k] = all[stride * nodes[k]] == *stored ? Missing : values[k];
      }
    }
  });
  std::replace_if(
      values, values + count, [](double value) { return std::isinf(value); }, Missing);
  for (Index k = 0; field.flags && k < count; ++k) {
    values[k] = field.IsHidden(field.layout.At(nodes[k], 0)) ? Missing : values[k];
  }
}

void LoadHeights(const Mesh& mesh, const MeshSlopes& slopes, const MeshFrame& frame,
                 const Index* nodes, Index count, const Vector3* points, double* heights) {
  if (const double* kept = slopes.heights.Data()) {
    std::transform(nodes, nodes + count, heights, [&](Index node) { return kept[node]; });
  } else if (frame.heightsFromPoints) {
    std::transform(points, points + count, heights, [](const Vector3& point) { return point[2]; });
  } else {
    LoadValues(mesh.values, nodes, count, heights);
  }
  for (Index k = 0; k < count; ++k) {
    heights[k] = points[k].IsKnown() ? heights[k] : Missing;
  }
}

} // namespace hillshade
