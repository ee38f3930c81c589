#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Grid/Grid.h"

#include <map>

namespace hillshade {

/// What Daylight takes from the wider ground around a place.
struct alignas(16) Surroundings {
  /// The mean shade of the ground that is seen from there.
  float shade;
  /// The share of the sky that is hidden only by ground beyond NearSky.
  float farSky;
  /// From 0 to 1, for drafts.
  float shadow;
  /// 1 at the lowest height, and 0 at the highest.
  float lowness;
};

/// How far from each node, in cells, its own horizon is looked for.
constexpr double NearSky = 8;

/// The surroundings of every place on a map, interpolated from an even lattice.
class LightField {
public:
  explicit LightField(const Grid& lattice);

  Surroundings* Row(Index row) const { return knots.Data() + row * size[0]; }

  Surroundings At(const Point2& point) const;

  struct Between {
    Index knot;
    float fraction;
  };
  /// Where the columns of one grid lie among the knots, by the first of each run.
  using KnownColumns = std::map<Index, std::vector<Between>>;
  /// At `count` nodes of a grid's row, from the column `first` on. `known` saves work on later
  /// rows.
  void AlongRow(const Grid& grid, Index row, Index first, Index count, KnownColumns& known,
                Surroundings* values) const;

private:
  Between Locate(int axis, double position) const;

  std::array<Index, 2> size;
  Point2 low;
  Point2 density;
  Buffer<Surroundings> knots;
};

} // namespace hillshade
