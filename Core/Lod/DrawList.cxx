#include "Core/Lod/DrawList.h"

#include "Core/Lod/GridOnGlobe.h"

#include <algorithm>
#include <set>
#include <utility>

namespace hillshade {
namespace {

// In pixels.
constexpr double LargestTexel = 1.4;
constexpr double LargestError = 1.5;
constexpr double SmallestQuad = 6;
constexpr double LargestReliefQuad = 32;

using Node = std::array<Index, 2>;

class Planner {
public:
  Planner(Patches& source, const Projection& camera, double coarser)
      : patches(source), projection(camera), coarseness(coarser),
        subdivision(source.GetSubdivision()), seamStep(std::max<Index>(1, source.Cell() / 4)) {}

  DrawList Run() {
    Visit({patches.TopLevel(), 0, 0}, std::nullopt);
    for (const auto& [tile, members] : chosen) {
      const std::size_t first = list.indices.size();
      for (const QuadKey& patch : members) {
        Emit(patch, tile);
      }
      list.batches.push_back({tile, first, list.indices.size() - first});
      for (std::size_t wall = 0; wall < walls.size(); ++wall) {
        list.batches.back().wallCounts[wall] = walls[wall].size();
        list.indices.insert(list.indices.end(), walls[wall].begin(), walls[wall].end());
        walls[wall].clear();
      }
    }
    if (projection.globe) {
      projection.globe->Bend(list, std::move(exact), projection);
    }
    return std::move(list);
  }

private:
  /// The size in pixels of the step between two nodes. Seen at a slant it counts as smaller, which
  /// trades a little blur across the view for less sparkle along it.
  double CellSize(const QuadKey& patch, const std::array<Interval, 3>& box,
                  const Magnification& seen) const {
    Point2 step{};
    for (int axis = 0; axis < 2; ++axis) {
      const Range nodes = patches.NodesOf(patch, axis, false);
      step[axis] = box[axis].Length() / static_cast<double>(nodes.Size() - 1);
    }
    const double longest = std::max(seen.length[0] * step[0], seen.length[1] * step[1]);
    return std::max(0.7 * longest, std::sqrt(seen.area * step[0] * step[1])) / coarseness;
  }

  bool NeedsFinerMesh(const QuadKey& key, double cellSize, const Magnification& seen) {
    const double quad = std::ldexp(cellSize, key.level);
    if (key.level == 0 || quad < 2 * SmallestQuad) {
      return false;
    }
    if (patches.IsRelief() && quad > LargestReliefQuad) {
      return true;
    }
    const Point3& error = patches.Get(key).error;
    // An error along the map shifts the texture, which shows more than one in height.
    const Point3 weights = {4, 4, 1};
    double pixels = 0;
    for (int axis = 0; axis < 3; ++axis) {
      pixels += error[axis] > 0 ? weights[axis] * error[axis] * seen.length[axis] : 0;
    }
    return pixels > LargestError * coarseness;
  }

  void Visit(const QuadKey& patch, std::optional<QuadKey> tile) {
    auto box = patches.BoxOf(patch, false);
    auto seen = box ? projection.Measure(patches.WithGaps(patch, *box)) : std::nullopt;
    if (const auto heights = seen ? patches.TightHeightsOf(patch) : std::nullopt) {
      (*box)[2] = *heights;
      seen = projection.Measure(*box);
    }
    // A wall may hang into the view from ground that is above it.
    if (!seen && box && patches.base) {
      (*box)[2].Include(*patches.base);
      seen = projection.Measure(*box);
    }
    if (!seen) {
      return;
    }
    const double cellSize = CellSize(patch, *box, *seen);
    const int aboveFinest = patch.level + patches.QuadBits() - TileBits;
    const int tileLevel = aboveFinest - subdivision.bits;
    const double texelWidth = tileLevel < 0 ? subdivision.texelWidth : 1;
    if (!tile &&
        (aboveFinest == 0 || std::ldexp(cellSize * texelWidth, aboveFinest) <= LargestTexel)) {
      tile = QuadKey{tileLevel, patch.x, patch.y};
    }
    if (!tile || NeedsFinerMesh(patch, cellSize, *seen)) {
      for (int child = 0; child < 4; ++child) {
        Visit(patch.Child(child), tile);
      }
    } else {
      chosen[*tile].push_back(patch);
      leaves.insert(patch);
    }
  }

  /// The level of the patch beside this one, if that is coarser.
  int LevelBeside(const QuadKey& patch, Index dx, Index dy) const {
    Node beside = {patch.x + dx, patch.y + dy};
    for (int axis = 0; axis < 2; ++axis) {
      if (patches.Wraps(axis)) {
        const int bits = patch.level + patches.QuadBits();
        const Index count = ((patches.Drawn(axis).Last() - 1) >> bits) + 1;
        beside[axis] = (beside[axis] + count) % count;
      }
    }
    for (int up = patches.QuadBits(); up > 0; --up) {
      if (leaves.count({patch.level + up, beside[0] >> up, beside[1] >> up}) > 0) {
        return patch.level + up;
      }
    }
    return patch.level;
  }

  std::uint32_t AddVertex(const Node& node, float height, const QuadKey& tile) {
    const auto inTile = [&](int axis) {
      const Index start = tile[axis] << (tile.level + subdivision.bits + TileBits);
      return static_cast<float>(node[axis] - (start & -patches.Cell())) /
             static_cast<float>(patches.Cell());
    };
    return AddVertex(node, {patches.Local(0, node[0]), patches.Local(1, node[1]), height},
                     {inTile(0), inTile(1)});
  }

  std::uint32_t AddVertex(const Node& node, const Point3& point, std::array<float, 2> inTile) {
    const auto height = static_cast<float>(point[2]);
    list.vertices.push_back(
        {{static_cast<float>(point[0]), static_cast<float>(point[1]), height}, inTile});
    nodes.push_back(node);
    if (projection.globe) {
      exact.push_back({point[0], point[1], height});
    }
    return static_cast<std::uint32_t>(list.vertices.size() - 1);
  }

  /// In the middle of the gap on the given sides of a vertex.
  std::uint32_t AddGapVertex(std::uint32_t beside, const std::array<int, 2>& sides) {
    const Node node = nodes[beside];
    Point3 point = patches.PointAt(node, sides);
    DrawList::Vertex vertex = list.vertices[beside];
    Node inGap = node;
    for (int axis = 0; axis < 2; ++axis) {
      vertex.node[axis] += static_cast<float>(sides[axis]) / 2;
      inGap[axis] = sides[axis] != 0 && patches.Wraps(axis) ? -1 : node[axis];
    }
    if (!patches.HasExactHeights()) {
      point[2] = edgeHeights.try_emplace(inGap, vertex.position[2]).first->second;
    }
    return AddVertex(node, point, vertex.node);
  }

  void AddQuad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    list.indices.insert(list.indices.end(), {a, b, c, a, c, d});
  }

  void FillGapBeside(std::uint32_t from, std::uint32_t to) {
    for (int axis = 0; axis < 2; ++axis) {
      for (const int side : {-1, 1}) {
        std::array<int, 2> sides{};
        sides[axis] = side;
        if (nodes[from][axis] == nodes[to][axis] && patches.HasGap(axis, nodes[from][axis], side)) {
          AddQuad(to, from, AddGapVertex(from, sides), AddGapVertex(to, sides));
        }
      }
    }
  }

  void FillCrossingGaps(std::uint32_t corner, int across, int along) {
    if (patches.HasGap(0, nodes[corner][0], across) && patches.HasGap(1, nodes[corner][1], along)) {
      AddQuad(corner, AddGapVertex(corner, {across, 0}), AddGapVertex(corner, {across, along}),
              AddGapVertex(corner, {0, along}));
    }
  }

  /// For a piece of a single column or row, which has no triangles of its own.
  void FillGapsAlong(std::uint32_t from, const Node& last, const QuadKey& tile) {
    for (Node node = nodes[from]; node != last;) {
      const int axis = node[0] == last[0] ? 1 : 0;
      node[axis] = std::min(last[axis], node[axis] + seamStep);
      const std::uint32_t to = AddVertex(node, patches.HeightAt(node[0], node[1]), tile);
      FillGapBeside(std::exchange(from, to), to);
    }
  }

  /// Adds a triangle. An edge on a seam is divided down to `seamStep`, since the piece beyond may
  /// be drawn at any level.
  void AddBesideSeams(std::array<std::uint32_t, 3> corners, const QuadKey& tile) {
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) {
      return;
    }
    for (int turn = 0; turn < 3; ++turn) {
      const Node from = nodes[corners[0]];
      const Node to = nodes[corners[1]];
      for (int axis = 0; axis < 2; ++axis) {
        if (from[axis] == to[axis] && std::abs(to[1 - axis] - from[1 - axis]) > seamStep &&
            patches.IsSeam(axis, from[axis])) {
          Node node = from;
          node[1 - axis] = (from[1 - axis] + to[1 - axis]) / (2 * seamStep) * seamStep;
          const std::uint32_t middle = AddVertex(node, patches.HeightAt(node[0], node[1]), tile);
          AddBesideSeams({corners[0], middle, corners[2]}, tile);
          AddBesideSeams({middle, corners[1], corners[2]}, tile);
          return;
        }
      }
      std::rotate(corners.begin(), corners.begin() + 1, corners.end());
    }
    list.indices.insert(list.indices.end(), corners.begin(), corners.end());
    for (int turn = 0; turn < 3; ++turn) {
      FillGapBeside(corners[turn], corners[(turn + 1) % 3]);
    }
  }

  /// Hangs a wall from `count` vertices of a patch's edge, if that is an edge of the whole.
  void AddWall(int axis, int side, const std::uint32_t* ids, std::size_t count,
               std::size_t stride) {
    if (!patches.HasWall(axis, nodes[*ids][axis], side)) {
      return;
    }
    std::vector<std::uint32_t> tops;
    for (std::size_t k = 0; k < count; ++k) {
      tops.push_back(ids[k * stride]);
    }
    for (const int end : {-1, 1}) {
      const std::uint32_t corner = end < 0 ? tops.front() : tops.back();
      if (patches.HasGap(1 - axis, nodes[corner][1 - axis], end)) {
        tops.insert(end < 0 ? tops.begin() : tops.end(),
                    AddGapVertex(corner, {axis == 0 ? 0 : end, axis == 0 ? end : 0}));
      }
    }
    std::vector<std::uint32_t>& wall = walls[2 * axis + (side > 0 ? 1 : 0)];
    for (std::size_t k = 0; k < tops.size(); ++k) {
      const auto [top, inTile] = list.vertices[tops[k]];
      const std::uint32_t foot = AddVertex({}, {top[0], top[1], *patches.base}, inTile);
      if (k > 0) {
        wall.insert(wall.end(), {tops[k - 1], tops[k], foot, tops[k - 1], foot, foot - 1});
      }
    }
  }

  void Emit(const QuadKey& key, const QuadKey& tile) {
    const Patch& patch = patches.Get(key);
    const std::vector<Index>& columns = patch.nodes[0];
    const std::vector<Index>& rows = patch.nodes[1];
    std::vector<std::uint32_t> ids;
    for (const Index j : rows) {
      for (const Index i : columns) {
        float height = patch.heights[ids.size()];
        if (!patches.HasExactHeights() && (i == columns.front() || i == columns.back() ||
                                           j == rows.front() || j == rows.back())) {
          height = edgeHeights.try_emplace({i, j}, height).first->second;
        }
        ids.push_back(AddVertex({i, j}, height, tile));
      }
    }

    // An edge vertex that the coarser neighbour lacks merges into the one before it.
    const std::size_t width = columns.size();
    const auto stitch = [&](const std::vector<Index>& edge, std::size_t start, std::size_t stride,
                            int level) {
      for (std::size_t k = 1; k + 1 < edge.size(); ++k) {
        if (edge[k] % (Index{1} << level) != 0) {
          ids[start + k * stride] = ids[start + (k - 1) * stride];
        }
      }
    };
    stitch(columns, 0, 1, LevelBeside(key, 0, -1));
    stitch(columns, ids.size() - width, 1, LevelBeside(key, 0, 1));
    stitch(rows, 0, width, LevelBeside(key, -1, 0));
    stitch(rows, width - 1, width, LevelBeside(key, 1, 0));

    AddWall(0, -1, ids.data(), rows.size(), width);
    AddWall(0, 1, &ids[width - 1], rows.size(), width);
    AddWall(1, -1, ids.data(), width, 1);
    AddWall(1, 1, &ids[ids.size() - width], width, 1);
    FillCrossingGaps(ids.front(), -1, -1);
    FillCrossingGaps(ids[width - 1], 1, -1);
    FillCrossingGaps(ids[ids.size() - width], -1, 1);
    FillCrossingGaps(ids.back(), 1, 1);
    if (width == 1 || rows.size() == 1) {
      FillGapsAlong(ids.front(), {columns.back(), rows.back()}, tile);
    }
    const auto meets = [&](int axis, Index node, int side) {
      return patches.IsSeam(axis, node) || patches.HasGap(axis, node, side);
    };
    const bool onSeam = meets(0, columns.front(), -1) || meets(0, columns.back(), 1) ||
                        meets(1, rows.front(), -1) || meets(1, rows.back(), 1);
    for (std::size_t row = 0; row + width < ids.size(); row += width) {
      for (std::size_t at = row; at + 1 < row + width; ++at) {
        for (const auto& corners : {std::array{ids[at], ids[at + 1], ids[at + width + 1]},
                                    std::array{ids[at], ids[at + width + 1], ids[at + width]}}) {
          if (onSeam) {
            AddBesideSeams(corners, tile);
          } else {
            list.indices.insert(list.indices.end(), corners.begin(), corners.end());
          }
        }
      }
    }
  }

  Patches& patches;
  const Projection& projection;
  double coarseness;
  Subdivision subdivision;
  /// In nodes. Seams are straight within a cell, so they need only a few vertices in each.
  Index seamStep;
  std::map<QuadKey, std::vector<QuadKey>> chosen;
  std::set<QuadKey> leaves;
  /// The first patch to give a node on its edge a height gives it to all.
  std::map<Node, float> edgeHeights;
  DrawList list;
  /// The indices of the present tile's walls.
  std::array<std::vector<std::uint32_t>, 4> walls;
  /// Of each vertex.
  std::vector<Node> nodes;
  /// Likewise, for a globe: its local coordinates in full precision.
  std::vector<Point3> exact;
};

} // namespace

DrawList PlanDrawList(Patches& patches, const Projection& projection, double coarseness) {
  patches.Trim();
  return Planner(patches, projection, coarseness).Run();
}

} // namespace hillshade
