#include "Core/Contours/RimWalls.h"

namespace hillshade {
namespace {

/// A point of a triangle.
struct RimPoint {
  Vector3 position;
  /// Among the tile's samples, with z unused.
  Vector3 place;

  RimPoint Toward(const RimPoint& other, double share) const {
    return {position + (other.position - position) * share, place + (other.place - place) * share};
  }
};

class RimTracer {
public:
  RimTracer(DrawList& drawn, const HeightTile& tile, float bottom,
            const std::function<double(const Point2&)>& shading)
      : list(drawn), heights(tile), base(bottom),
        shadeOf(shading), last{tile.samples.columns.Size() - 1, tile.samples.rows.Size() - 1} {}

  /// Quarters a triangle that has both ground and hole under it, until it is smaller than a cell.
  void Trace(const RimPoint& a, const RimPoint& b, const RimPoint& c) {
    Box cells;
    double width = 0;
    for (int axis = 0; axis < 2; ++axis) {
      const auto [low, high] = std::minmax({a.place[axis], b.place[axis], c.place[axis]});
      cells[axis] = {static_cast<Index>(low), static_cast<Index>(std::ceil(high)) + 1};
      width = std::max(width, high - low);
    }
    if (!IsMixed(cells)) {
      return;
    }
    // The nodes themselves may be magnified, and the rim is curved between them.
    if (width > (heights.key.level == 0 ? 0.3 : 2)) {
      const RimPoint ab = a.Toward(b, 0.5);
      const RimPoint bc = b.Toward(c, 0.5);
      const RimPoint ca = c.Toward(a, 0.5);
      Trace(a, ab, ca);
      Trace(ab, b, bc);
      Trace(ca, bc, c);
      Trace(ab, bc, ca);
      return;
    }
    std::vector<RimPoint> ends;
    for (const auto& [from, to] : {std::pair(&a, &b), {&b, &c}, {&c, &a}}) {
      const double start = CoverAt(from->place[0], from->place[1]) - Rim;
      const double end = CoverAt(to->place[0], to->place[1]) - Rim;
      if ((start < 0) != (end < 0)) {
        ends.push_back(from->Toward(*to, start / (start - end)));
      }
    }
    if (!ends.empty()) {
      AddWall(ends[0], ends[1]);
    }
  }

private:
  /// The tile's picture ends at a cover of one half. A wall just inside that is never bare on top.
  static constexpr double Rim = 0.52;

  double IsGround(Index i, Index j) const {
    const Index at =
        std::clamp<Index>(j, 0, last[1]) * (last[0] + 1) + std::clamp<Index>(i, 0, last[0]);
    return std::isnan(heights.values[at]) ? 0 : 1;
  }

  bool IsMixed(const Box& nodes) const {
    const double first = IsGround(nodes.columns.begin, nodes.rows.begin);
    for (Index j = nodes.rows.begin; j < nodes.rows.end; ++j) {
      for (Index i = nodes.columns.begin; i < nodes.columns.end; ++i) {
        if (IsGround(i, j) != first) {
          return true;
        }
      }
    }
    return false;
  }

  double CoverAt(double x, double y) const {
    const auto i = static_cast<Index>(std::floor(x));
    const auto j = static_cast<Index>(std::floor(y));
    const auto row = [&](Index at) {
      return IsGround(i, at) + (x - std::floor(x)) * (IsGround(i + 1, at) - IsGround(i, at));
    };
    return row(j) + (y - std::floor(y)) * (row(j + 1) - row(j));
  }

  /// Away from the ground over several cells, so that a slanting rim is not striped by its steps.
  Point2 OutwardAt(const Vector3& place) const {
    constexpr Index reach = 4;
    Point2 outward{};
    const Box around =
        Box{{0, 2}, {0, 2}}.Moved(static_cast<Index>(place[0]), static_cast<Index>(place[1]));
    for (Index j = around.rows.begin - reach; j < around.rows.end + reach; ++j) {
      for (Index i = around.columns.begin - reach; i < around.columns.end + reach; ++i) {
        const Point2 step = {place[0] - static_cast<double>(i), place[1] - static_cast<double>(j)};
        const double weight =
            IsGround(i, j) * std::max(0.0, reach * reach - step[0] * step[0] - step[1] * step[1]);
        outward = {outward[0] + weight * step[0], outward[1] + weight * step[1]};
      }
    }
    return outward;
  }

  void AddWall(const RimPoint& from, const RimPoint& to) {
    const auto first = static_cast<std::uint32_t>(list.vertices.size());
    const auto shade = static_cast<float>(shadeOf(OutwardAt(from.Toward(to, 0.5).place)));
    for (const Vector3& top : {from.position, to.position}) {
      for (const float height : {static_cast<float>(top[2]), base}) {
        list.vertices.push_back(
            {{static_cast<float>(top[0]), static_cast<float>(top[1]), height}, {shade, 0}});
      }
    }
    list.indices.insert(list.indices.end(),
                        {first, first + 1, first + 3, first, first + 3, first + 2});
  }

  DrawList& list;
  const HeightTile& heights;
  float base;
  const std::function<double(const Point2&)>& shadeOf;
  std::array<Index, 2> last;
};

} // namespace

void AddRimWalls(DrawList& list, DrawList::Batch& batch, const HeightTile& heights, float base,
                 const std::function<double(const Point2&)>& shadeOf) {
  if (!heights.hasHoles) {
    return;
  }
  const Point2 offset = heights.OffsetFor(batch.tile);
  const auto pointAt = [&](std::size_t index) {
    const auto& [position, node] = list.vertices[list.indices[batch.firstIndex + index]];
    return RimPoint{
        {position[0], position[1], position[2]},
        {offset[0] + heights.Scale() * node[0], offset[1] + heights.Scale() * node[1], 0}};
  };
  RimTracer tracer(list, heights, base, shadeOf);
  batch.firstOfRims = list.indices.size();
  for (std::size_t index = 0; index < batch.indexCount; index += 3) {
    tracer.Trace(pointAt(index), pointAt(index + 1), pointAt(index + 2));
  }
  batch.rimCount = list.indices.size() - batch.firstOfRims;
}

} // namespace hillshade
