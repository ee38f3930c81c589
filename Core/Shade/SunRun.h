#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Geo/MapField.h"
#include "Core/Kernels/Kernels.h"

namespace hillshade {

/// Finds Facing::suns for up to ChunkSize nodes; null if the light has one sun. One per thread.
class SunRun {
public:
  using Suns = std::array<const float*, 3>;

  /// `light` may be null.
  explicit SunRun(const Light* light) : field(light ? light->suns.get() : nullptr) {
    if (field) {
      values = Buffer<float>(3 * ChunkSize, 0);
      planes = {&values[0], &values[ChunkSize], &values[2 * ChunkSize]};
    }
  }

  Suns AlongRow(const Grid& grid, Index row, Index first, Index count) {
    if (field) {
      field->AlongRow(grid, row, first, count, planes);
    }
    return {planes[0], planes[1], planes[2]};
  }

  /// `placeOf` gives the map position of each node of the run.
  template <class PlaceOf>
  Suns At(Index count, const PlaceOf& placeOf) {
    for (Index k = 0; field && k < count; ++k) {
      const MapField::Value sun = field->At(placeOf(k));
      for (int axis = 0; axis < 3; ++axis) {
        planes[axis][k] = sun[axis];
      }
    }
    return {planes[0], planes[1], planes[2]};
  }

private:
  const MapField* field;
  Buffer<float> values;
  MapField::Planes planes{};
};

} // namespace hillshade
