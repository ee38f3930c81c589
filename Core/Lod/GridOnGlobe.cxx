#include "Core/Lod/GridOnGlobe.h"

#include "Core/Lod/Closure.h"

#include <map>

namespace hillshade {
namespace {

/// How far a straight edge may look from the curved ground, in pixels.
constexpr double LargestSag = 0.4;
/// Edges below this angle are not divided at any zoom.
constexpr double ShortestArc = 0.5 * RadiansPerDegree;

double AngleBetween(const Vector3& a, const Vector3& b) {
  return std::atan2(a.Cross(b).Length(), a.Dot(b));
}

double PlaceIn(const Interval& range, int step, int steps) {
  return range.low + range.Length() * step / steps;
}

/// Halves edges until they are short. That depends on an edge alone, so both its triangles agree.
class TriangleBender {
public:
  TriangleBender(const GridOnGlobe& bent, DrawList& drawn, std::vector<Point3> exact,
                 const Vector3& seenFrom, double longestEdge)
      : globe(bent), list(drawn), local(std::move(exact)), world(local), eye(seenFrom),
        longest(longestEdge) {
    globe.Place(world);
  }

  void Run() {
    const std::vector<std::uint32_t> indices = std::exchange(list.indices, {});
    for (DrawList::Batch batch : std::exchange(list.batches, {})) {
      const std::uint32_t* corner = &indices[std::exchange(batch.firstIndex, list.indices.size())];
      for (const std::uint32_t* end = corner + batch.indexCount; corner != end; corner += 3) {
        Add({corner[0], corner[1], corner[2]});
      }
      batch.indexCount = list.indices.size() - batch.firstIndex;
      if (batch.indexCount > 0) {
        list.batches.push_back(batch);
      }
    }
    for (const Vector3 point : world) {
      const Vector3 step = point - list.anchor;
      list.bent.push_back(
          {static_cast<float>(step[0]), static_cast<float>(step[1]), static_cast<float>(step[2])});
    }
  }

private:
  /// The square of its length along the ground. Halving would not shorten a cliff.
  double SpanOf(std::uint32_t from, std::uint32_t to) const {
    const Vector3 start = world[from];
    const Vector3 end = world[to];
    const double cosine = start.Dot(end) / std::sqrt(start.SquaredLength() * end.SquaredLength());
    return 2 - 2 * cosine;
  }

  std::uint32_t MiddleOf(std::uint32_t from, std::uint32_t to) {
    const auto [found, isNew] =
        middles.try_emplace(std::minmax(from, to), static_cast<std::uint32_t>(local.size()));
    if (isNew) {
      std::vector<Point3> point = {(Vector3(local[from]) + local[to]) * 0.5};
      local.push_back(point[0]);
      DrawList::Vertex vertex{};
      std::copy(point[0].begin(), point[0].end(), vertex.position.begin());
      for (int axis = 0; axis < 2; ++axis) {
        vertex.node[axis] = (list.vertices[from].node[axis] + list.vertices[to].node[axis]) / 2;
      }
      list.vertices.push_back(vertex);
      globe.Place(point);
      world.push_back(point[0]);
    }
    return found->second;
  }

  void Add(std::array<std::uint32_t, 3> corners, int depth = 0) {
    constexpr int deepest = 24; // a map may be torn, as some world projections are
    const Point3 spans = {SpanOf(corners[0], corners[1]), SpanOf(corners[1], corners[2]),
                          SpanOf(corners[2], corners[0])};
    if (std::isnan(spans[0] + spans[1])) {
      return;
    }
    const auto* most = std::max_element(spans.begin(), spans.end());
    if (*most > longest * longest) {
      if (depth < deepest) {
        std::rotate(corners.begin(), corners.begin() + (most - spans.begin()), corners.end());
        const std::uint32_t middle = MiddleOf(corners[0], corners[1]);
        Add({corners[0], middle, corners[2]}, depth + 1);
        Add({middle, corners[1], corners[2]}, depth + 1);
      }
    } else if (!FacesAway(corners)) {
      list.indices.insert(list.indices.end(), corners.begin(), corners.end());
    }
  }

  /// Either side of a cliff may be its outside. There are such at a pole with several heights.
  bool FacesAway(const std::array<std::uint32_t, 3>& corners) const {
    const Vector3 first = world[corners[0]];
    const Vector3 normal =
        (Vector3(world[corners[1]]) - first).Cross(Vector3(world[corners[2]]) - first);
    const double upward = normal.Dot(first);
    const bool isCliff = upward * upward <= 1e-4 * normal.SquaredLength() * first.SquaredLength();
    return (isCliff ? first : normal * upward).Dot(eye - first) < 0;
  }

  const GridOnGlobe& globe;
  DrawList& list;
  std::vector<Point3> local;
  std::vector<Point3> world;
  Vector3 eye;
  double longest;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
};

} // namespace

Vector3 EyeOver(const Projection& camera, double radius) {
  const Vector3 point = camera.PointAt({0, 0, 0, 0});
  return camera.IsParallel() ? point + camera.Backward() * (1e4 * radius) : point;
}

GridOnGlobe::GridOnGlobe(const Grid& lattice, const Ground& ground, const Patches& patches,
                         double lift)
    : grid(lattice), map(ground), metersPerHeight(lift), datum(patches.Datum()) {
  if (const auto box = patches.BoxOf({patches.TopLevel(), 0, 0}, false)) {
    const Interval& heights = (*box)[2];
    const double lowest = std::min((heights.low + datum) * lift, (heights.high + datum) * lift);
    innerRadius = std::max(0.0, map.PolarRadius() + std::min(0.0, lowest));
  }
  if (const auto turn = TurnOf(grid, ground)) {
    const Axis& axis = turn->axis == 0 ? grid.columns : grid.rows;
    turnAxis = turn->axis;
    turnEnds = {axis[axis.Size() - 1] - axis[0] + turn->gap / 2, -turn->gap / 2};
  }
}

void GridOnGlobe::Place(std::vector<Point3>& points) const {
  for (Point3& point : points) {
    // Both halves of the gap must end in the very same places.
    if (turnAxis >= 0 && std::abs(point[turnAxis] - turnEnds[0]) < 1e-6 * std::abs(turnEnds[1])) {
      point[turnAxis] = turnEnds[1];
    }
    const Point2 place = grid.PositionAlong({grid.columns[0] + point[0], grid.rows[0] + point[1]});
    point = {place[0], place[1], (point[2] + datum) * metersPerHeight};
  }
  map.Place(points);
}

std::array<Interval, 3> GridOnGlobe::BoundsOf(const std::array<Interval, 3>& box) const {
  constexpr int steps = 48;
  std::vector<Point3> points;
  for (const double height : {box[2].low, box[2].high}) {
    for (int j = 0; j <= steps; ++j) {
      for (int i = 0; i <= steps; ++i) {
        points.push_back({PlaceIn(box[0], i, steps), PlaceIn(box[1], j, steps), height});
      }
    }
  }
  Place(points);
  double sag = 0;
  for (std::size_t k = 0; k < std::size_t{steps} * (steps + 1); ++k) {
    if (k % (steps + 1) < steps) {
      const Vector3 diagonal = Vector3(points[k + steps + 2]) - points[k];
      sag = std::fmax(sag, diagonal.SquaredLength() / (8 * map.PolarRadius()));
    }
  }
  std::array<Interval, 3> bounds;
  for (const Point3& point : points) {
    for (int axis = 0; axis < 3; ++axis) {
      bounds[axis].Include(point[axis] - sag);
      bounds[axis].Include(point[axis] + sag);
    }
  }
  return bounds;
}

bool GridOnGlobe::IsBeyondHorizon(const std::array<Vector3, 9>& samples, double rise,
                                  const Projection& camera) const {
  const Vector3 eye = EyeOver(camera, map.PolarRadius());
  double spread = 0;
  double top = 0;
  for (const Vector3& sample : samples) {
    spread = std::max(spread, AngleBetween(sample, samples[4]));
    top = std::max(top, sample.Length() + rise);
  }
  // NaN, and so false, for an eye under the ground.
  const double seen = std::acos(innerRadius / eye.Length()) + std::acos(innerRadius / top);
  return spread < 1 && AngleBetween(samples[4], eye) - 1.1 * spread > seen;
}

std::optional<Magnification> GridOnGlobe::Measure(const std::array<Interval, 3>& box,
                                                  const Projection& camera) const {
  // Three by three samples at the middle height, each with a short step inward along x and y.
  std::vector<Point3> points;
  std::array<Point2, 9> steps{};
  for (int k = 0; k < 9; ++k) {
    const Point3 at = {PlaceIn(box[0], k % 3, 2), PlaceIn(box[1], k / 3, 2), box[2].Middle()};
    steps[k] = {box[0].Length() * (k % 3 == 2 ? -1 : 1) / 64,
                box[1].Length() * (k / 3 == 2 ? -1 : 1) / 64};
    points.insert(points.end(),
                  {at, {at[0] + steps[k][0], at[1], at[2]}, {at[0], at[1] + steps[k][1], at[2]}});
  }
  Place(points);
  std::array<Vector3, 9> samples;
  for (std::size_t k = 0; k < samples.size(); ++k) {
    samples[k] = points[3 * k];
  }
  const auto known = std::count_if(samples.begin(), samples.end(),
                                   [](const Vector3& sample) { return sample.IsKnown(); });
  const double rise = box[2].Length() / 2 * std::abs(metersPerHeight);
  if (known == 0 || (known == 9 && IsBeyondHorizon(samples, rise, camera))) {
    return std::nullopt;
  }
  // How far the ground may stray from between the samples. Up is not quite away from the centre.
  double stray = rise / 100;
  for (const auto& [from, middle, to] :
       {std::array{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}) {
    stray = std::fmax(stray, ((samples[from] + samples[to]) * 0.5 - samples[middle]).Length() / 2 +
                                 rise / 100);
  }

  Magnification most;
  std::array<int, Projection::PlaneCount> beyond{};
  std::array<double, Projection::PlaneCount> margins{};
  for (std::size_t plane = 0; plane < beyond.size(); ++plane) {
    const auto along = [&](std::size_t axis) {
      const double* column = &camera.matrix[axis];
      return camera.Within({column[0], column[4], column[8], column[12]}, plane);
    };
    margins[plane] = stray * Vector3(along(0), along(1), along(2)).Length();
  }
  for (std::size_t k = 0; k < samples.size(); ++k) {
    const Vector3 up = samples[k].Unit();
    const auto along = [&](std::size_t axis) {
      return (Vector3(points[3 * k + 1 + axis]) - samples[k]) * (1 / steps[k][axis]);
    };
    for (const double side : {-rise, rise}) {
      Projection::Clip clip = camera.ToClip(samples[k] + up * side);
      for (std::size_t plane = 0; plane < beyond.size(); ++plane) {
        beyond[plane] += camera.Within(clip, plane) < -margins[plane] ? 1 : 0;
      }
      clip[3] -= stray * camera.Row(3).Length();
      if (clip[3] <= 0) {
        most = {{Infinity, Infinity, Infinity}, Infinity};
      } else if (samples[k].IsKnown()) {
        camera.Magnify(clip, {along(0), along(1), up * metersPerHeight}, most);
      }
    }
  }
  const bool hidden = std::find(beyond.begin(), beyond.end(), 18) != beyond.end();
  return hidden ? std::nullopt : std::optional(most);
}

void GridOnGlobe::Bend(DrawList& list, std::vector<Point3> local, const Projection& camera) const {
  const double radius = map.GetEllipsoid().radius;
  const Vector3 eye = EyeOver(camera, radius);
  double w = std::max(0.0, eye.Length() - radius) * camera.Row(3).Length();
  // The anchor follows from the camera alone, so that all ranks round their common edges alike.
  list.anchor = eye;
  if (camera.IsParallel()) {
    const Vector3 back = camera.Backward();
    const Vector3 inView = camera.PointAt({0, 0, 0, 0});
    const Vector3 aside = inView - back * inView.Dot(back);
    list.anchor = aside + back * std::sqrt(std::max(0.0, radius * radius - aside.SquaredLength()));
    w = camera.matrix[15];
  }
  const double metersPerPixel = 2 * w / (camera.Row(1).Length() * camera.viewport[1]);
  const double arc = std::sqrt(8 * LargestSag * metersPerPixel / radius);
  TriangleBender(*this, list, std::move(local), eye, std::clamp(arc, ShortestArc, 0.5)).Run();
}

} // namespace hillshade
