#include "Core/Lod/Patches.h"

#include <algorithm>

namespace hillshade {

Patches::Patches(const Grid& terrain, const PieceInWhole& place, std::optional<HeightBounds> relief,
                 const Subdivision& parts)
    : grid(terrain), inWhole(place), bounds(std::move(relief)), subdivision(parts),
      // A flat, even grid needs just enough quads to meet its coarser neighbours.
      quadBits(bounds || !inWhole.AxisOf(0).IsEven() || !inWhole.AxisOf(1).IsEven() ? 4 : 2),
      datum(bounds && !bounds->Whole().Empty() ? bounds->Whole().Middle() : 0) {}

Patches::Patches(const PieceInWhole& place, double middleHeight, const Subdivision& parts)
    : grid(*place.lattice), inWhole(place), isRelief(true), subdivision(parts), quadBits(4),
      datum(middleHeight) {}

int Patches::TopLevel() const {
  int level = TileBits - quadBits;
  while (Index{1} << (level + quadBits) < std::max(Whole(0).Last(), Whole(1).Last())) {
    ++level;
  }
  return level;
}

Range Patches::NodesOf(const QuadKey& patch, int axis, bool drawnOnly) const {
  const int bits = patch.level + quadBits;
  return (drawnOnly ? Drawn(axis) : Whole(axis)) &
         Range{patch[axis] << bits, ((patch[axis] + 1) << bits) + 1};
}

bool Patches::Draws(const QuadKey& patch, int axis) const {
  if (Drawn(axis).Size() != 1) {
    return NodesOf(patch, axis, true).Size() > 1;
  }
  // A single column or row has only its halves of gaps to draw, which one patch must take.
  const Index line = Drawn(axis).begin;
  const Index cell = std::max<Index>(0, std::min(line, Whole(axis).Last() - 1));
  return (HasGap(axis, line, -1) || HasGap(axis, line, 1)) &&
         cell >> (patch.level + quadBits) == patch[axis];
}

std::optional<std::array<Interval, 3>> Patches::BoxOf(const QuadKey& patch, bool drawnOnly) const {
  std::array<Interval, 3> box;
  for (int axis = 0; axis < 2; ++axis) {
    if (!Draws(patch, axis)) {
      return std::nullopt;
    }
    box[axis].Include(Local(axis, NodesOf(patch, axis, drawnOnly).begin));
    box[axis].Include(Local(axis, NodesOf(patch, axis, drawnOnly).Last()));
  }
  const Interval heights = HeightsOf(patch);
  box[2] = {heights.low - datum, heights.high - datum};
  return heights.Empty() ? std::nullopt : std::optional(box);
}

Interval Patches::HeightsOf(const QuadKey& patch) const {
  return bounds ? bounds->Of(patch.level + quadBits - subdivision.bits, patch.x, patch.y)
                : Interval{0, 0};
}

std::optional<Interval> Patches::TightHeightsOf(const QuadKey& patch) {
  const auto meetsGap = [&](int axis) {
    const Range nodes = NodesOf(patch, axis, true);
    return HasGap(axis, nodes.begin, -1) || HasGap(axis, nodes.Last(), 1);
  };
  if (!isRelief || patch.level >= subdivision.bits || meetsGap(0) || meetsGap(1)) {
    return std::nullopt;
  }
  const Patch& mesh = Get(patch);
  const auto [low, high] = std::minmax_element(mesh.heights.begin(), mesh.heights.end());
  return Interval{*low - mesh.error[2], *high + mesh.error[2]};
}

bool Patches::IsSeam(int axis, Index node) const {
  const auto meetsPiece = [&](int side) {
    const Beyond beyond = inWhole.beyond[axis][side > 0 ? 1 : 0];
    return HasGap(axis, node, side) && beyond != Beyond::Pole && beyond != Beyond::OwnEnd;
  };
  return bounds && (node == Drawn(axis).begin || node == Drawn(axis).Last()) &&
         ((node > 0 && node < Whole(axis).Last()) || meetsPiece(-1) || meetsPiece(1));
}

bool Patches::HasGap(int axis, Index node, int side) const {
  return side < 0 ? node == Drawn(axis).begin && inWhole.gaps[axis][0] != 0
                  : node == Drawn(axis).Last() && inWhole.gaps[axis][1] != 0;
}

std::array<Interval, 3> Patches::WithGaps(const QuadKey& patch, std::array<Interval, 3> box) const {
  for (int axis = 0; axis < 2; ++axis) {
    const Range nodes = NodesOf(patch, axis, true);
    if (HasGap(axis, nodes.begin, -1)) {
      box[axis].Include(Local(axis, nodes.begin) + inWhole.gaps[axis][0] / 2);
    }
    if (HasGap(axis, nodes.Last(), 1)) {
      box[axis].Include(Local(axis, nodes.Last()) + inWhole.gaps[axis][1] / 2);
    }
  }
  return box;
}

/// Interpolates `valueAt`, which takes the piece's own nodes.
template <class ValueAt>
double Patches::Linear(Index i, Index j, const ValueAt& valueAt) const {
  return Interpolate(AreaTaps(PlaceInPiece(0, i), grid.columns.Size()),
                     AreaTaps(PlaceInPiece(1, j), grid.rows.Size()), valueAt)
      .OfKnown();
}

/// The piece's own node, or one just outside it, whose height the gap on that side leads to.
Index Patches::NodeAcross(int axis, Index node, int side) const {
  const Beyond beyond = inWhole.beyond[axis][side > 0 ? 1 : 0];
  if (side == 0 || beyond == Beyond::Piece) {
    return node + side;
  }
  return beyond == Beyond::OwnEnd ? inWhole.AxisOf(axis).Size() - 1 - node : node;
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
  const auto inGap = [&](Index i, Index j) {
    Mean<double> mean;
    for (const Index y : {j, NodeAcross(1, j, sides[1])}) {
      for (const Index x : {i, NodeAcross(0, i, sides[0])}) {
        mean.Add(grid.outside || grid.Holds(x, y) ? grid.HeightAt(x, y) : Missing, 1);
      }
    }
    return std::isnan(mean.OfKnown()) ? HeightNear(i, j) : mean.OfKnown();
  };
  point[2] = sides == std::array{0, 0} ? HeightAt(node[0], node[1])
                                       : Linear(node[0], node[1], inGap) - datum;
  return point;
}

/// Missing in a hole, and between the grid's own nodes also near one.
double Patches::GroundAt(Index i, Index j) const {
  const auto nodeAt = [this](Index x, Index y) { return grid.heights.At(x, y); };
  if (((i | j) & (Cell() - 1)) == 0) {
    return nodeAt((i >> subdivision.bits) - inWhole.first[0],
                  (j >> subdivision.bits) - inWhole.first[1]);
  }
  // A straight line between nodes needs no ghosts, so two pieces agree on it.
  if (IsSeam(0, i) || IsSeam(1, j)) {
    return Linear(i, j, nodeAt);
  }
  const auto taps = [](const Axis& axis, double place) {
    return CubicTaps(axis, PositionAt(axis, place), {0, axis.Size()});
  };
  const auto mean = Interpolate(taps(grid.columns, PlaceInPiece(0, i)),
                                taps(grid.rows, PlaceInPiece(1, j)), nodeAt);
  return mean.IsComplete() ? std::clamp(mean.OfKnown(), bounds->Whole().low, bounds->Whole().high)
                           : Missing;
}

float Patches::HeightAt(Index i, Index j) const {
  if (!bounds) {
    return 0;
  }
  const double ground = GroundAt(i, j);
  const auto filled = [this](Index x, Index y) { return HeightNear(x, y); };
  return static_cast<float>((std::isnan(ground) ? Linear(i, j, filled) : ground) - datum);
}

/// Holes are transparent in the texture, so the mesh runs through them. A node in one takes the
/// height of the nearest ground, which keeps the quads on its rim in place.
double Patches::HeightNear(Index i, Index j) const {
  double height = grid.heights.At(i, j);
  const Index size = std::max(grid.columns.Size(), grid.rows.Size());
  for (Index reach = 1; std::isnan(height) && reach < size; reach *= 2) {
    Mean<double> mean;
    for (const Index y : {j - reach, j, j + reach}) {
      for (const Index x : {i - reach, i, i + reach}) {
        mean.Add(grid.heights.At(std::clamp<Index>(x, 0, grid.columns.Size() - 1),
                                 std::clamp<Index>(y, 0, grid.rows.Size() - 1)),
                 1);
      }
    }
    height = mean.OfKnown();
  }
  return std::isnan(height) ? datum : height;
}

double Patches::AxisError(int axis, const std::vector<Index>& nodes) const {
  double error = 0;
  for (std::size_t k = 0; k + 1 < nodes.size() && !inWhole.AxisOf(axis).IsEven(); ++k) {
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
double Patches::HeightError(const Patch& patch,
                            const std::function<double(Index, Index)>& groundAt) {
  const auto& [columns, rows] = patch.nodes;
  double error = 0;
  for (std::size_t y = 0; y + 1 < rows.size(); ++y) {
    for (std::size_t x = 0; x + 1 < columns.size(); ++x) {
      const float* corner = &patch.heights[y * columns.size() + x];
      const double ground =
          groundAt((columns[x] + columns[x + 1]) / 2, (rows[y] + rows[y + 1]) / 2);
      error = std::fmax(error, std::abs(ground - (corner[0] + corner[columns.size() + 1]) / 2));
    }
  }
  return error;
}

const Patch& Patches::Get(const QuadKey& key) {
  if (const auto known = made.find(key); known != made.end()) {
    return known->second;
  }
  Patch patch;
  for (int axis = 0; axis < 2; ++axis) {
    const Range range = NodesOf(key, axis, true);
    for (Index node = range.begin; node < range.Last();
         node = ((node >> key.level) + 1) << key.level) {
      patch.nodes[axis].push_back(node);
    }
    patch.nodes[axis].push_back(range.Last());
    patch.error[axis] = AxisError(axis, patch.nodes[axis]);
  }
  Lift(key, patch);
  return made[key] = std::move(patch);
}

void Patches::Lift(const QuadKey&, Patch& patch) const {
  for (const Index j : patch.nodes[1]) {
    for (const Index i : patch.nodes[0]) {
      patch.heights.push_back(HeightAt(i, j));
    }
  }
  if (bounds) {
    patch.error[2] =
        HeightError(patch, [this](Index i, Index j) { return GroundAt(i, j) - datum; });
  }
}

void Patches::Trim() {
  constexpr std::size_t mostPatches = 8192; // about 20 MB
  if (made.size() > mostPatches) {
    made.clear();
  }
}

} // namespace hillshade
