#include "Core/Furniture/ViewedMap.h"

#include "Core/Geo/Globe.h"
#include "Core/Geo/LocalFrame.h"

#include <algorithm>

namespace hillshade {
namespace {

template <class One, class Other>
double Dot3(const One& a, const Other& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

template <class One, class Other>
Point3 Cross3(const One& a, const Other& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Less than this many pixels is no difference.
constexpr double Unseen = 0.01;

} // namespace

ViewedMap::ViewedMap(Ground located, Form drawn, double level, const std::array<double, 16>& toClip,
                     const Point2& pixels)
    : ground(std::move(located)), form(drawn),
      size(pixels), away{toClip[8], toClip[9], toClip[10]} {
  if (!IsGlobe()) {
    origin = {ground.map[0].Middle(), ground.map[1].Middle(), level};
  }
  for (std::size_t column = 0; column < 4; ++column) {
    const double w = rows[2][column] = toClip[12 + column];
    rows[0][column] = (toClip[column] + w) * size[0] / 2;
    rows[1][column] = (toClip[4 + column] + w) * size[1] / 2;
  }
  for (Row& row : rows) {
    row[3] += Dot3(row, origin);
  }
}

bool ViewedMap::HasOnePlane() const {
  const auto isUpright = [](const Row& row) {
    return std::abs(row[2]) <= 1e-6 * std::hypot(row[0], row[1]);
  };
  return form == Form::Flat ||
         (form == Form::Relief && IsParallel() && isUpright(rows[0]) && isUpright(rows[1]));
}

bool ViewedMap::IsParallel() const {
  if (form != Form::Flat) {
    return Dot3(rows[2], rows[2]) == 0;
  }
  // In perspective too, if the camera faces the map.
  const Point2 low = MapAt({0, 0});
  const Point2 middle = MapAt({size[0] / 2, size[1] / 2});
  const auto depthAt = [&](const Point2& place) {
    return rows[2][0] * (place[0] - origin[0]) + rows[2][1] * (place[1] - origin[1]) + rows[2][3];
  };
  const auto isAsDeep = [&](const Point2& place) {
    return std::abs(depthAt(place) / depthAt(middle) - 1) * std::max(size[0], size[1]) < Unseen;
  };
  return isAsDeep(low) && isAsDeep(MapAt({size[0], 0}));
}

ViewedMap::Row ViewedMap::PlaneThrough(int axis, double pixel) const {
  Row plane = rows[axis];
  for (std::size_t column = 0; column < 4; ++column) {
    plane[column] -= pixel * rows[2][column];
  }
  return plane;
}

Point2 ViewedMap::MapAt(const Point2& pixel) const {
  const Row a = PlaneThrough(0, pixel[0]);
  const Row b = PlaneThrough(1, pixel[1]);
  const double determinant = a[0] * b[1] - a[1] * b[0];
  const double x = (a[1] * b[3] - a[3] * b[1]) / determinant;
  const double y = (a[3] * b[0] - a[0] * b[3]) / determinant;
  const bool isSeen = std::isfinite(x + y) && rows[2][0] * x + rows[2][1] * y + rows[2][3] > 0;
  return isSeen ? Point2{origin[0] + x, origin[1] + y} : Point2{Missing, Missing};
}

Point3 ViewedMap::GlobeAt(const Point2& pixel) const {
  // In these units the ellipsoid is the unit sphere.
  const Ellipsoid& body = ground.ellipsoid;
  const Point3 radii = {body.radius, body.radius, body.radius * (1 - body.flattening)};
  Row a = PlaneThrough(0, pixel[0]);
  Row b = PlaneThrough(1, pixel[1]);
  Point3 deeper = away;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    a[axis] *= radii[axis];
    b[axis] *= radii[axis];
    deeper[axis] *= radii[axis];
  }
  const Point3 ray = Cross3(a, b);
  const Point3 alongA = Cross3(b, ray);
  const Point3 alongB = Cross3(ray, a);
  Point3 point{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    point[axis] = -(a[3] * alongA[axis] + b[3] * alongB[axis]) / Dot3(ray, ray);
  }
  // From the ray's nearest point to the centre, back toward the eye.
  const double back =
      std::copysign(std::sqrt((1 - Dot3(point, point)) / Dot3(ray, ray)), Dot3(ray, deeper));
  for (std::size_t axis = 0; axis < 3; ++axis) {
    point[axis] = (point[axis] - back * ray[axis]) * radii[axis];
  }
  return Dot3(rows[2], point) + rows[2][3] > 0 ? point : Point3{Missing, Missing, Missing};
}

Point3 ViewedMap::GroundAt(const Point2& pixel) const {
  if (IsGlobe()) {
    return GlobeAt(pixel);
  }
  const Point2 place = MapAt(pixel);
  if (!IsLocated() || std::isnan(place[0])) {
    return {place[0] * ground.metersPerUnit, place[1] * ground.metersPerUnit, 0};
  }
  const auto [longitude, latitude] = DegreesAt(ground, {place}).front();
  return OnGlobe(ground.ellipsoid, longitude, std::abs(latitude) <= 90 ? latitude : Missing, 0);
}

std::vector<ViewedMap::Corner> ViewedMap::Outline() const {
  struct Vertex {
    /// As in `rows`.
    Point3 at;
    bool isCut;
  };
  std::vector<Vertex> polygon;
  for (int corner = 0; corner < 4 && !IsGlobe(); ++corner) {
    const Point3 offset = {ground.map[0].Length() * (corner % 3 == 0 ? -0.5 : 0.5),
                           ground.map[1].Length() * (corner < 2 ? -0.5 : 0.5), 0};
    const auto along = [&](const Row& row) { return Dot3(row, offset) + row[3]; };
    polygon.push_back({{along(rows[0]), along(rows[1]), along(rows[2])}, false});
  }
  for (const Point3& inward :
       {Point3{1, 0, 0}, Point3{-1, 0, size[0]}, Point3{0, 1, 0}, Point3{0, -1, size[1]}}) {
    std::vector<Vertex> kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
      const Vertex& from = polygon[index];
      const Point3& to = polygon[(index + 1) % polygon.size()].at;
      const double first = Dot3(inward, from.at);
      const double second = Dot3(inward, to);
      if (first > 0) {
        kept.push_back(from);
      }
      if ((first > 0) != (second > 0)) {
        Vertex& crossing = kept.emplace_back(Vertex{{}, first > 0 || from.isCut});
        for (std::size_t axis = 0; axis < 3; ++axis) {
          crossing.at[axis] = (first * to[axis] - second * from.at[axis]) / (first - second);
        }
      }
    }
    polygon = std::move(kept);
  }

  std::vector<Corner> outline;
  outline.reserve(polygon.size());
  for (const auto& [at, isCut] : polygon) {
    outline.push_back({{at[0] / at[2], at[1] / at[2]}, isCut});
  }
  double area = 0;
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const Point2& from = outline[index].pixel;
    const Point2& to = outline[(index + 1) % outline.size()].pixel;
    area += from[0] * to[1] - from[1] * to[0];
  }
  if (area < 0) {
    std::reverse(outline.begin(), outline.end());
    for (std::size_t index = 0; index + 1 < outline.size(); ++index) {
      std::swap(outline[index].isCut, outline[index + 1].isCut);
    }
  }
  return std::abs(area) > 1 ? outline : std::vector<Corner>();
}

} // namespace hillshade
