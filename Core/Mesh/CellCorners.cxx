#include "Core/Mesh/CellCorners.h"

#include "Core/Drape/Interpolation.h"
#include "Core/Grid/Box.h"

#include <map>
#include <set>

namespace hillshade {
namespace {

using CornerKey = std::array<Index, 3>;

/// The side of a cell that has no cell beyond it in its lattice. `from` is the lower corner.
struct RimEdge {
  Index from;
  Index to;
  std::array<Point3, 2> ends;
  std::array<double, 2> heights;
};

Box CellsOfLattice(const CellLattice& lattice) {
  return {{0, lattice.centers->columns}, {0, lattice.centers->size / lattice.centers->columns}};
}

/// Calls `visit` with the column and the row of each cell that a corner has.
template <class Visitor>
void ForEachCellAt(const CellLattice& lattice, const Box& cells, Index corner,
                   const Visitor& visit) {
  const Index column = corner % lattice.corners.columns;
  const Index row = corner / lattice.corners.columns;
  for (Index j = row - 1; j <= row; ++j) {
    for (Index i = column - 1; i <= column; ++i) {
      if (cells.Holds(i, j) && lattice.Has(cells.At(i, j))) {
        visit(i, j);
      }
    }
  }
}

double HeightOfCorner(const CellLattice& lattice, const Box& cells, Index corner,
                      const MeshFrame& frame) {
  const auto heightAt = [&](Index i, Index j) -> double {
    return cells.Holds(i, j) ? lattice.centers->values.At(cells.At(i, j)) : Missing;
  };
  const auto levelOf = [&](const Point3& point) {
    return frame.globe ? std::hypot(point[0], point[1], point[2]) : point[frame.upAxis];
  };
  double sum = 0;
  double count = 0;
  ForEachCellAt(lattice, cells, corner, [&](Index i, Index j) {
    ++count;
    sum += frame.heightsFromPoints
               ? HeightOf(*lattice.centers, *lattice.slopes, frame, cells.At(i, j)) +
                     levelOf(lattice.corners.Point(corner)) -
                     levelOf(lattice.centers->Point(cells.At(i, j)))
               : heightAt(i, j);
  });
  if (count < 4 && !frame.heightsFromPoints) {
    // On a rim the cells lie to one side, so each continues its slope to the corner.
    ForEachCellAt(lattice, cells, corner, [&](Index i, Index j) {
      const Index east = i < corner % lattice.corners.columns ? 1 : -1;
      const Index north = j < corner / lattice.corners.columns ? 1 : -1;
      for (const auto& [di, dj] : {std::pair<Index, Index>(east, 0), {0, north}}) {
        const double ahead = heightAt(i + di, j + dj) - heightAt(i, j);
        const double behind = heightAt(i, j) - heightAt(i - di, j - dj);
        sum += (!std::isnan(ahead) ? ahead : !std::isnan(behind) ? behind : 0) / 2;
      }
    });
  }
  return count > 0 ? sum / count : Missing;
}

void AddRimEdges(const CellLattice& lattice, const std::vector<double>& heights,
                 std::vector<RimEdge>& edges) {
  const Box cells = CellsOfLattice(lattice);
  constexpr Index beyond[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
  for (Index cell = 0; cell < cells.Size(); ++cell) {
    for (int side = 0; side < 4 && lattice.Has(cell); ++side) {
      const Index i = cell % cells.columns.end + beyond[side][0];
      const Index j = cell / cells.columns.end + beyond[side][1];
      if ((cells.Holds(i, j) && lattice.Has(cells.At(i, j))) || !lattice.IsOwn(cell)) {
        continue;
      }
      const auto corners = lattice.CornersOf(cell);
      const auto [from, to] = std::minmax(corners[side], corners[(side + 1) % 4]);
      const RimEdge edge = {lattice.first + from,
                            lattice.first + to,
                            {lattice.corners.Point(from), lattice.corners.Point(to)},
                            {heights[lattice.first + from], heights[lattice.first + to]}};
      if (!std::isnan(edge.ends[0][0] + edge.ends[1][0])) {
        edges.push_back(edge);
      }
    }
  }
}

/// Corners that differ by less are the same.
double GrainOf(const std::vector<RimEdge>& edges) {
  double shortest = Infinity;
  double farthest = std::numeric_limits<float>::min();
  for (const RimEdge& edge : edges) {
    const auto& [a, b] = edge.ends;
    shortest = std::min(shortest, std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]));
    farthest = std::max(farthest, std::hypot(a[0], a[1], a[2]));
  }
  return std::max(shortest / 16, farthest * 1e-10);
}

} // namespace

CellCorners::CellCorners(const std::vector<CellLattice>& lattices, Index count,
                         const MeshFrame& frame, const Communicator& communicator)
    : heights(lattices.empty() ? 0 : count) {
  std::vector<RimEdge> mine;
  for (const CellLattice& lattice : lattices) {
    const Box cells = CellsOfLattice(lattice);
    for (Index corner = 0; corner < lattice.corners.size; ++corner) {
      heights[lattice.first + corner] = HeightOfCorner(lattice, cells, corner, frame);
    }
    AddRimEdges(lattice, heights, mine);
  }
  const std::vector<RimEdge> all = GatherRecords(mine, communicator.gather);
  const auto keyOf = [grain = GrainOf(all)](const Point3& point) -> CornerKey {
    // Round coordinates are common, so the cuts between keys lie elsewhere.
    const auto steps = [&](int axis) { return std::llround(point[axis] / grain + 0.1372); };
    return {steps(0), steps(1), steps(2)};
  };

  struct Junction {
    double heights = 0;
    /// A corner that is on one rim alone ends two edges.
    double edges = 0;
    std::set<Index> points;
  };
  std::map<CornerKey, Junction> junctions;
  std::set<std::pair<CornerKey, CornerKey>> sides;
  for (const RimEdge& edge : all) {
    sides.insert(std::minmax({keyOf(edge.ends[0]), keyOf(edge.ends[1])}));
    for (int end = 0; end < 2; ++end) {
      Junction& junction = junctions[keyOf(edge.ends[end])];
      junction.heights += edge.heights[end];
      ++junction.edges;
    }
  }
  std::map<std::pair<Index, Index>, const RimEdge*> byEnds;
  for (const RimEdge& edge : mine) {
    junctions[keyOf(edge.ends[0])].points.insert(edge.from);
    junctions[keyOf(edge.ends[1])].points.insert(edge.to);
    byEnds[{edge.from, edge.to}] = &edge;
  }
  for (const auto& [key, junction] : junctions) {
    for (const Index point : junction.points) {
      heights[point] = junction.heights / junction.edges;
    }
    if (junction.points.size() > 1) {
      twins.emplace_back(junction.points.begin(), junction.points.end());
    }
  }

  // From each shared corner, follow the rim straight on to the next. If one side of some cell joins
  // the two, the corners between them hang on it.
  const auto isShared = [&](const Point3& point) { return junctions[keyOf(point)].edges > 2; };
  for (const RimEdge& start : mine) {
    const Index stride = start.to - start.from;
    const RimEdge* last = isShared(start.ends[0]) ? &start : nullptr;
    while (last && !isShared(last->ends[1])) {
      const auto next = byEnds.find({last->to, last->to + stride});
      last = next == byEnds.end() ? nullptr : next->second;
    }
    if (last && sides.count(std::minmax({keyOf(start.ends[0]), keyOf(last->ends[1])})) > 0) {
      for (Index point = start.to; point < last->to; point += stride) {
        const double share =
            static_cast<double>(point - start.from) / static_cast<double>(last->to - start.from);
        hanging.push_back({point, start.from, last->to, share});
        heights[point] = (1 - share) * heights[start.from] + share * heights[last->to];
      }
    }
  }
}

void CellCorners::Spread(const CellLattice& lattice, const Rgba* cells, Rgba* all) {
  const Box box = CellsOfLattice(lattice);
  for (Index corner = 0; corner < lattice.corners.size; ++corner) {
    Mean<Rgba> mean;
    ForEachCellAt(lattice, box, corner,
                  [&](Index i, Index j) { mean.Add(cells[box.At(i, j)], 1); });
    all[lattice.first + corner] = mean.Result();
  }
}

void CellCorners::Weld(Rgba* all) const {
  for (const std::vector<Index>& points : twins) {
    Mean<Rgba> mean;
    for (const Index point : points) {
      mean.Add(all[point], 1);
    }
    for (const Index point : points) {
      all[point] = mean.Result();
    }
  }
  for (const Hanging& corner : hanging) {
    Mean<Rgba> mean;
    mean.Add(all[corner.from], static_cast<float>(1 - corner.share));
    mean.Add(all[corner.to], static_cast<float>(corner.share));
    all[corner.point] = mean.Result();
  }
}

} // namespace hillshade
