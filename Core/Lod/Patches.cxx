#include "Core/Lod/Patches.h"

#include <algorithm>

namespace hillshade {

Patches::Patches(const Grid& terrain, const PieceInWhole& place, std::optional<HeightBounds> relief)
    : grid(terrain), inWhole(place), bounds(std::move(relief)),
      // A flat, even grid needs just enough quads to meet its coarser neighbours.
      quadBits(bounds || !AxisOf(0).IsEven() || !AxisOf(1).IsEven() ? 4 : 2),
      datum(bounds && !bounds->Whole().Empty() ? bounds->Whole().Middle() : 0) {}

int Patches::TopLevel() const {
  int level = TileBits - quadBits;
  while (Index{1} << (level + quadBits) < std::max(AxisOf(0).Size(), AxisOf(1).Size()) - 1) {
    ++level;
  }
  return level;
}

NodeRange Patches::NodesOf(const QuadKey& patch, int axis, bool drawnOnly) const {
  const NodeRange range = drawnOnly ? inWhole.drawn[axis] : NodeRange{0, AxisOf(axis).Size() - 1};
  const Index place = axis == 0 ? patch.x : patch.y;
  const int bits = patch.level + quadBits;
  return {std::max(range.first, place << bits), std::min(range.last, (place + 1) << bits)};
}

bool Patches::Draws(const QuadKey& patch, int axis) const {
  const NodeRange drawn = NodesOf(patch, axis, true);
  const Index line = inWhole.drawn[axis].first;
  if (line != inWhole.drawn[axis].last) {
    return drawn.first < drawn.last;
  }
  // A single column or row has only its halves of gaps to draw, which one patch must take.
  const Index cell = std::max<Index>(0, std::min(line, AxisOf(axis).Size() - 2));
  return (HasGap(axis, line, -1) || HasGap(axis, line, 1)) &&
         cell >> (patch.level + quadBits) == (axis == 0 ? patch.x : patch.y);
}

std::optional<std::array<Interval, 3>> Patches::BoxOf(const QuadKey& patch, bool drawnOnly) const {
  std::array<Interval, 3> box;
  for (int axis = 0; axis < 2; ++axis) {
    if (!Draws(patch, axis)) {
      return std::nullopt;
    }
    box[axis].Include(Local(axis, NodesOf(patch, axis, drawnOnly).first));
    box[axis].Include(Local(axis, NodesOf(patch, axis, drawnOnly).last));
  }
  const Interval heights =
      bounds ? bounds->Of(patch.level + quadBits, patch.x, patch.y) : Interval{0, 0};
  box[2] = {heights.low - datum, heights.high - datum};
  return heights.Empty() ? std::nullopt : std::optional(box);
}

bool Patches::IsSeam(int axis, Index node) const {
  return bounds && (node == inWhole.drawn[axis].first || node == inWhole.drawn[axis].last) &&
         ((node > 0 && node < AxisOf(axis).Size() - 1) || HasGap(axis, node, -1) ||
          HasGap(axis, node, 1));
}

bool Patches::HasGap(int axis, Index node, int side) const {
  return side < 0 ? node == inWhole.drawn[axis].first && inWhole.gaps[axis][0] != 0
                  : node == inWhole.drawn[axis].last && inWhole.gaps[axis][1] != 0;
}

std::array<Interval, 3> Patches::WithGaps(const QuadKey& patch, std::array<Interval, 3> box) const {
  for (int axis = 0; axis < 2; ++axis) {
    const NodeRange nodes = NodesOf(patch, axis, true);
    if (HasGap(axis, nodes.first, -1)) {
      box[axis].Include(Local(axis, nodes.first) + inWhole.gaps[axis][0] / 2);
    }
    if (HasGap(axis, nodes.last, 1)) {
      box[axis].Include(Local(axis, nodes.last) + inWhole.gaps[axis][1] / 2);
    }
  }
  return box;
}

Point3 Patches::PointAt(const std::array<Index, 2>& node, const std::array<int, 2>& sides) const {
  Point3 point{};
  for (int axis = 0; axis < 2; ++axis) {
    point[axis] = Local(axis, node[axis]) +
                  (sides[axis] == 0 ? 0 : inWhole.gaps[axis][sides[axis] > 0 ? 1 : 0] / 2);
  }
  if (!bounds) {
    return point;
  }
  const Index i = node[0] - inWhole.first[0];
  const Index j = node[1] - inWhole.first[1];
  double sum = 0;
  int found = 0;
  for (const Index y : {j, j + sides[1]}) {
    for (const Index x : {i, i + sides[0]}) {
      const double height = grid.HeightAt(x, y);
      sum += std::isnan(height) ? 0 : height;
      found += std::isnan(height) ? 0 : 1;
    }
  }
  point[2] = (found > 0 ? sum / found : HeightNear(i, j)) - datum;
  return point;
}

float Patches::HeightAt(Index i, Index j) const {
  return bounds ? static_cast<float>(HeightNear(i - inWhole.first[0], j - inWhole.first[1]) - datum)
                : 0;
}

/// The texture cuts the holes. A vertex in one takes the height of the nearest ground, so that the
/// ground in its quads is not dragged away.
double Patches::HeightNear(Index i, Index j) const {
  double height = grid.heights.At(i, j);
  const Index size = std::max(grid.columns.Size(), grid.rows.Size());
  for (Index reach = 1; std::isnan(height) && reach < size; reach *= 2) {
    double sum = 0;
    int found = 0;
    for (const Index y : {j - reach, j, j + reach}) {
      for (const Index x : {i - reach, i, i + reach}) {
        const double other = grid.heights.At(std::clamp<Index>(x, 0, grid.columns.Size() - 1),
                                             std::clamp<Index>(y, 0, grid.rows.Size() - 1));
        sum += std::isnan(other) ? 0 : other;
        found += std::isnan(other) ? 0 : 1;
      }
    }
    height = found > 0 ? sum / found : height;
  }
  return std::isnan(height) ? datum : height;
}

double Patches::AxisError(int axis, const std::vector<Index>& nodes) const {
  double error = 0;
  for (std::size_t k = 0; k + 1 < nodes.size() && !AxisOf(axis).IsEven(); ++k) {
    const Index length = nodes[k + 1] - nodes[k];
    const double start = Local(axis, nodes[k]);
    const double step = (Local(axis, nodes[k + 1]) - start) / static_cast<double>(length);
    for (Index offset = 1; offset < length; offset += 1 + length / 16) {
      error = std::max(error, std::abs(Local(axis, nodes[k] + offset) - start -
                                       step * static_cast<double>(offset)));
    }
  }
  return error;
}

/// Judged at the middle of each quad, on the diagonal that its triangles share.
double Patches::HeightError(const Patch& patch) const {
  const auto& [columns, rows] = patch.nodes;
  double error = 0;
  for (std::size_t y = 0; y + 1 < rows.size(); ++y) {
    for (std::size_t x = 0; x + 1 < columns.size(); ++x) {
      const float* corner = &patch.heights[y * columns.size() + x];
      const double ground = grid.heights.At((columns[x] + columns[x + 1]) / 2 - inWhole.first[0],
                                            (rows[y] + rows[y + 1]) / 2 - inWhole.first[1]) -
                            datum;
      error = std::fmax(error, std::abs(ground - (corner[0] + corner[columns.size() + 1]) / 2));
    }
  }
  return error;
}

const Patch& Patches::Get(const QuadKey& key) {
  const auto [entry, isNew] = made.try_emplace(key);
  Patch& patch = entry->second;
  if (!isNew) {
    return patch;
  }
  for (int axis = 0; axis < 2; ++axis) {
    const NodeRange range = NodesOf(key, axis, true);
    for (Index node = range.first; node < range.last;
         node = ((node >> key.level) + 1) << key.level) {
      patch.nodes[axis].push_back(node);
    }
    patch.nodes[axis].push_back(range.last);
    patch.error[axis] = AxisError(axis, patch.nodes[axis]);
  }
  for (const Index j : patch.nodes[1]) {
    for (const Index i : patch.nodes[0]) {
      patch.heights.push_back(HeightAt(i, j));
    }
  }
  patch.error[2] = bounds ? HeightError(patch) : 0;
  return patch;
}

void Patches::Trim() {
  constexpr std::size_t mostPatches = 8192; // about 20 MB
  if (made.size() > mostPatches) {
    made.clear();
  }
}

} // namespace hillshade
