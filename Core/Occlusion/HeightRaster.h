#pragma once

#include "Core/Drape/Interpolation.h"
#include "Core/Occlusion/Occluder.h"

namespace hillshade {

/// A surface drawn from above on an even lattice, so that it can be swept as a grid is.
class HeightRaster {
public:
  struct Set {
    std::vector<HeightRaster> rasters;
    /// The cells along a typical edge of the surface.
    double cellsPerEdge = 1;
  };
  /// One for each occluder, all on one lattice. Nothing if the surface is graded or scattered, so
  /// that a raster in proportion to it would miss its finest part. All ranks call this together.
  static std::optional<Set> Draw(const std::vector<Occluder>& forms, const MeshFrame& frame,
                                 bool geographic, const Communicator& communicator);

  const Grid& GetGrid() const { return grid; }
  Index Size() const { return grid.columns.Size() * grid.rows.Size(); }

  /// Gives each node of the surface the value of the cells around it, or `otherwise` if it has a
  /// height but they have none. `leanAt` moves the node at a place on the map, in cells.
  template <class Value, class Lean, class Store>
  void Sample(const Value* cells, const Lean& leanAt, double otherwise, const Store& store) const {
    const auto valueAt = [&](Index i, Index j) -> double {
      const Index cell = j * grid.columns.Size() + i;
      return std::isnan(heights[cell]) ? Missing : cells[cell];
    };
    for (Index node = 0; node < static_cast<Index>(places.size()); ++node) {
      const auto& [x, y, height] = places[node];
      const Point2 lean = leanAt(Point2{grid.columns[0] + x * step, grid.rows[0] + y * step});
      const double value = Interpolate(AreaTaps(x + lean[0], grid.columns.Size()),
                                       AreaTaps(y + lean[1], grid.rows.Size()), valueAt)
                               .OfKnown();
      store(node, std::isnan(height) ? Missing : std::isnan(value) ? otherwise : value);
    }
  }
  template <class Value, class Store>
  void Sample(const Value* cells, double otherwise, const Store& store) const {
    Sample(
        cells, [](const Point2&) { return Point2{}; }, otherwise, store);
  }

private:
  void Fill(const Occluder& form, double cellSize, bool geographic);

  /// x and y are in cells once the raster is filled.
  std::vector<Point3> places;
  std::array<Interval, 2> bounds;
  double step = 1;
  Buffer<float> heights;
  Grid grid;
};

} // namespace hillshade
