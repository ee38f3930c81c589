#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Geo/MapField.h"
#include "Core/Kernels/Kernels.h"

namespace hillshade {

/// Finds the LocalLight of up to ChunkSize nodes. One per thread.
class LocalLightRun {
public:
  /// `light` may be null.
  explicit LocalLightRun(const Light* light)
      : suns(light ? light->suns.get() : nullptr),
        around(light ? light->surroundings.get() : nullptr) {
    if (around) {
      surroundings = Buffer<Surroundings>(ChunkSize, {});
    }
    if (suns) {
      values = Buffer<float>(3 * ChunkSize, 0);
      planes = {&values[0], &values[ChunkSize], &values[2 * ChunkSize]};
    }
  }

  /// Always of the same grid.
  LocalLight AlongRow(const Grid& grid, Index row, Index first, Index count) {
    if (suns) {
      suns->AlongRow(grid, row, first, count, planes);
    }
    if (around) {
      around->AlongRow(grid, row, first, count, columns, surroundings.Data());
    }
    return {{planes[0], planes[1], planes[2]}, surroundings.Data()};
  }

  /// `placeOf` gives the map position of each node of the run.
  template <class PlaceOf>
  LocalLight At(Index count, const PlaceOf& placeOf) {
    for (Index k = 0; suns && k < count; ++k) {
      const MapField::Value sun = suns->At(placeOf(k));
      for (int axis = 0; axis < 3; ++axis) {
        planes[axis][k] = sun[axis];
      }
    }
    for (Index k = 0; around && k < count; ++k) {
      surroundings[k] = around->At(placeOf(k));
    }
    return {{planes[0], planes[1], planes[2]}, surroundings.Data()};
  }

private:
  const MapField* suns;
  const LightField* around;
  LightField::KnownColumns columns;
  Buffer<Surroundings> surroundings;
  Buffer<float> values;
  MapField::Planes planes{};
};

} // namespace hillshade
