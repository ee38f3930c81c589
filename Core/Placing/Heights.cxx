#include "Core/Placing/Heights.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <numeric>

namespace hillshade {
namespace {

/// Places sorted into a lattice of bins. A mesh is walked once past them, and so needs no index.
class PlaceBins {
public:
  explicit PlaceBins(const std::vector<Point2>& places)
      : side(static_cast<Index>(std::sqrt(static_cast<double>(places.size()))) + 1),
        starts(side * side + 2) {
    std::vector<Index> known;
    for (std::size_t index = 0; index < places.size(); ++index) {
      if (std::isfinite(places[index][0] + places[index][1])) {
        known.push_back(static_cast<Index>(index));
        extent[0].Include(places[index][0]);
        extent[1].Include(places[index][1]);
      }
    }
    const auto binOf = [&](Index index) {
      return LineOf(1, places[index][1]) * side + LineOf(0, places[index][0]);
    };
    for (const Index index : known) {
      ++starts[binOf(index) + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    members.resize(known.size());
    for (const Index index : known) {
      members[starts[binOf(index) + 1]++] = index;
    }
  }

  template <class Visitor>
  void ForEachNear(const MapExtent& box, const Visitor& visit) const {
    if (box[0].low > extent[0].high || box[0].high < extent[0].low || box[1].low > extent[1].high ||
        box[1].high < extent[1].low) {
      return;
    }
    const Index first = LineOf(0, box[0].low);
    const Index last = LineOf(0, box[0].high);
    for (Index row = LineOf(1, box[1].low), top = LineOf(1, box[1].high); row <= top; ++row) {
      std::for_each(members.begin() + starts[row * side + first],
                    members.begin() + starts[row * side + last + 1], visit);
    }
  }

private:
  Index LineOf(int axis, double at) const {
    const double share = (at - extent[axis].low) / extent[axis].Length();
    return share > 0
               ? std::min(side - 1,
                          static_cast<Index>(std::min(share, 1.0) * static_cast<double>(side)))
               : 0;
  }

  Index side;
  MapExtent extent;
  std::vector<Index> starts;
  std::vector<Index> members;
};

using MapTriangle = std::array<Point3, 3>;

MapExtent ExtentOfTriangle(const MapTriangle& triangle) {
  MapExtent box;
  for (const Point3& corner : triangle) {
    box[0].Include(corner[0]);
    box[1].Include(corner[1]);
  }
  return box;
}

/// A triangle across the date line comes twice, once at each edge.
template <class Visitor>
void ForEachMapTriangle(const MapMesh& mesh, const Visitor& visit) {
  mesh.forEachFace([&](const Index* corners, Index count) {
    for (Index third = 2; third < count; ++third) {
      MapTriangle triangle = {mesh.nodes[corners[0]], mesh.nodes[corners[third - 1]],
                              mesh.nodes[corners[third]]};
      if (std::isnan(triangle[0][2] + triangle[1][2] + triangle[2][2])) {
        continue;
      }
      const Interval x = ExtentOfTriangle(triangle)[0];
      if (mesh.turn > 0 && x.Length() > mesh.turn / 2) {
        for (Point3& corner : triangle) {
          corner[0] += corner[0] < x.Middle() ? mesh.turn : 0;
        }
        visit(triangle);
        for (Point3& corner : triangle) {
          corner[0] -= mesh.turn;
        }
      }
      visit(triangle);
    }
  });
}

constexpr Index SamplesAtOnce = 64;

/// Most places lie within a whole cell of an even grid, and take a short way.
template <class T>
class GridSampler {
public:
  explicit GridSampler(const Grid& sampled)
      : grid(sampled), field(grid.heights), toAxes(grid.ToWorldGradient()),
        perStep({1 / grid.columns.MeanStep(), 1 / grid.rows.MeanStep()}),
        values(static_cast<const T*>(field.data) + field.component),
        right(field.layout.columnStride * field.components),
        up(field.layout.rowStride * field.components) {
    for (const double marker : field.noData) {
      if (const auto stored = AsStored<T>(marker)) {
        markers.push_back(*stored);
      }
    }
  }

  /// The cells are found and fetched first, as each is likely to miss the cache.
  void Sample(const Point2* places, Index count, double* heights) const {
    std::array<Point2, SamplesAtOnce> along;
    std::array<Point2, SamplesAtOnce> shares;
    std::array<const T*, SamplesAtOnce> cells;
    for (Index k = 0; k < count; ++k) {
      const double x = places[k][0] - grid.origin[0];
      const double y = places[k][1] - grid.origin[1];
      along[k] = {toAxes[0] * x + toAxes[2] * y, toAxes[1] * x + toAxes[3] * y};
      const Index i = CellOn(grid.columns, along[k][0], perStep[0], shares[k][0]);
      const Index j = CellOn(grid.rows, along[k][1], perStep[1], shares[k][1]);
      const bool plain = i >= 0 && j >= 0 && !field.flags;
      cells[k] = plain ? values + field.layout.At(i, j) * field.components : nullptr;
      if (plain) {
        hwy::Prefetch(cells[k]);
        hwy::Prefetch(cells[k] + up);
      }
    }
    for (Index k = 0; k < count; ++k) {
      double height = cells[k] ? Within(cells[k], shares[k]) : Missing;
      if (!std::isfinite(height)) {
        height = Bilinear(SpanAt(grid.columns, along[k][0]), SpanAt(grid.rows, along[k][1]),
                          [&](Index i, Index j) { return grid.HeightAt(i, j); });
      }
      heights[k] = std::isnan(height) ? heights[k] : height;
    }
  }

private:
  /// -1 unless the position is in the cell where even steps would have it.
  static Index CellOn(const Axis& axis, double position, double cellsPerUnit, double& share) {
    const double guess = (position - axis[0]) * cellsPerUnit;
    if (!(guess >= 0 && guess < static_cast<double>(axis.Size() - 1))) {
      return -1;
    }
    const auto cell = static_cast<Index>(guess);
    share = (position - axis[cell]) / (axis[cell + 1] - axis[cell]);
    return share >= 0 && share <= 1 ? cell : -1;
  }

  /// Not finite if a corner is missing.
  double Within(const T* cell, const Point2& share) const {
    for (const T marker : markers) {
      if (cell[0] == marker || cell[right] == marker || cell[up] == marker ||
          cell[up + right] == marker) {
        return Missing;
      }
    }
    const auto along = [&](const T* row) {
      return (1 - share[0]) * static_cast<double>(row[0]) +
             share[0] * static_cast<double>(row[right]);
    };
    return (1 - share[1]) * along(cell) + share[1] * along(cell + up);
  }

  const Grid& grid;
  const Field& field;
  std::array<double, 4> toAxes;
  Point2 perStep;
  const T* values;
  Index right;
  Index up;
  std::vector<T> markers;
};

} // namespace

AxisSpan SpanAt(const Axis& axis, double position) {
  if (!std::isfinite(position)) {
    return {};
  }
  const double guess = (position - axis[0]) / axis.MeanStep() + 0.5;
  const Index node =
      axis.IsEven()
          ? static_cast<Index>(std::clamp(guess, 0.0, static_cast<double>(axis.Size() - 1)))
          : axis.Nearest(position);
  const double offset = position - axis[node];
  const bool forward = (offset > 0) == axis.Ascends();
  const Axis::Neighbor neighbor = forward ? axis.After(node) : axis.Before(node);
  if (neighbor.node == Axis::NoNode) {
    const bool onEdge = std::abs(offset) <= 1e-6 * std::abs(axis.MeanStep());
    return {node, node, onEdge ? 0 : Missing};
  }
  const double share = std::abs(offset / neighbor.step);
  return {node, neighbor.node, share <= 1 ? share : Missing};
}

void SampleHeights(const Grid& grid, const std::vector<Point2>& places, double* heights,
                   const Execution& execution) {
  VisitType(grid.heights.type, [&](auto zero) {
    const GridSampler<decltype(zero)> sampler(grid);
    ParallelFor(static_cast<Index>(places.size()), 32, execution, [&]() -> Worker {
      return [&](Index begin, Index end) {
        for (Index first = begin; first < end; first += SamplesAtOnce) {
          sampler.Sample(&places[first], std::min(SamplesAtOnce, end - first), heights + first);
        }
      };
    });
  });
}

Point3 WeightsIn(const Point3& a, const Point3& b, const Point3& c, const Point2& place) {
  const auto across = [&](const Point3& from, const Point3& to) {
    return (from[0] - place[0]) * (to[1] - place[1]) - (from[1] - place[1]) * (to[0] - place[0]);
  };
  const double area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  return {across(b, c) / area, across(c, a) / area, across(a, b) / area};
}

Point2 MapMesh::CellSize() const {
  std::array<std::vector<float>, 2> sizes;
  ForEachMapTriangle(*this, [&](const MapTriangle& triangle) {
    const MapExtent box = ExtentOfTriangle(triangle);
    for (int axis = 0; axis < 2 && box[0].Length() * box[1].Length() > 0; ++axis) {
      sizes[axis].push_back(static_cast<float>(box[axis].Length()));
    }
  });
  Point2 cell = {Infinity, Infinity};
  for (int axis = 0; axis < 2 && !sizes[axis].empty(); ++axis) {
    const auto quartile = sizes[axis].begin() + static_cast<Index>(sizes[axis].size() / 4);
    std::nth_element(sizes[axis].begin(), quartile, sizes[axis].end());
    cell[axis] = *quartile;
  }
  return cell;
}

void SampleHeights(const MapMesh& mesh, const std::vector<Point2>& places, double* heights) {
  const PlaceBins bins(places);
  ForEachMapTriangle(mesh, [&](const MapTriangle& corners) {
    bins.ForEachNear(ExtentOfTriangle(corners), [&](Index index) {
      const auto [a, b, c] = WeightsIn(corners[0], corners[1], corners[2], places[index]);
      constexpr double rounding = -1e-9;
      if (a >= rounding && b >= rounding && c >= rounding && std::isfinite(a + b + c)) {
        heights[index] =
            std::fmax(heights[index], a * corners[0][2] + b * corners[1][2] + c * corners[2][2]);
      }
    });
  });
}

} // namespace hillshade
