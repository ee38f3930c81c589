#include "Core/Tracing/RayScene.h"

#include HILLSHADE_EMBREE_HEADER

#include <string>

namespace hillshade {
namespace {

/// Embree's heights are kept within this, and each triangle's box reaches down to twice as far.
constexpr double Deepest = 1e11;
/// Several times the relative error of a float.
constexpr double FloatSlack = 1e-6;

#if RTC_VERSION_MAJOR >= 4
using EmbreeContext = RTCRayQueryContext;

void TraceWithEmbree(RTCScene scene, EmbreeContext& context, RTCRay& ray) {
  rtcInitRayQueryContext(&context);
  RTCOccludedArguments arguments;
  rtcInitOccludedArguments(&arguments);
  arguments.context = &context;
  rtcOccluded1(scene, &ray, &arguments);
}
#else
using EmbreeContext = RTCIntersectContext;

void TraceWithEmbree(RTCScene scene, EmbreeContext& context, RTCRay& ray) {
  rtcInitIntersectContext(&context);
  rtcOccluded1(scene, &context, &ray);
}
#endif

struct Visit {
  EmbreeContext context;
  const void* visitor;
  bool (*call)(const void* visitor, unsigned triangle);
};

/// Calls `visit` with each x that stands for the same place.
template <class Visitor>
void ForEachTurn(double x, double period, const Visitor& visit) {
  visit(x);
  if (period > 0) {
    visit(x - period);
    visit(x + period);
  }
}

/// The distances at which ground within `box` could rise above the line's horizon.
Interval DistancesIn(const std::array<Interval, 3>& box, const Sightline& line) {
  if (box[0].Empty() || line.horizon > line.enough) {
    return {};
  }
  Interval along = {0, line.reach};
  for (int axis = 0; axis < 2; ++axis) {
    const double slack = FloatSlack * box[axis].Length();
    const double low = box[axis].low - slack - line.eye[axis];
    const double high = box[axis].high + slack - line.eye[axis];
    if (line.step[axis] != 0) {
      const auto [first, last] = std::minmax({low / line.step[axis], high / line.step[axis]});
      along = {std::max(along.low, first), std::min(along.high, last)};
    } else if (low > 0 || high < 0) {
      return {};
    }
  }
  const double rise = std::max(0.0, (box[2].high - line.eye[2]) * line.exaggeration);
  if (line.bend > 0) {
    const double root = std::sqrt(line.horizon * line.horizon + 4 * line.bend * rise);
    along.high = std::min(along.high, 1.01 * (root - line.horizon) / (2 * line.bend));
  } else if (line.horizon > 0) {
    along.high = std::min(along.high, 1.01 * rise / line.horizon);
  }
  return along;
}

/// Raises the line's horizon to the triangle. Across a plane it is highest at one end.
void LookOver(const Triangle& triangle, double perLength2, Sightline& line) {
  Point3 along;
  Point3 aside;
  for (int k = 0; k < 3; ++k) {
    const double x = triangle[k][0] - line.eye[0];
    const double y = triangle[k][1] - line.eye[1];
    along[k] = x * line.step[0] + y * line.step[1];
    aside[k] = y * line.step[0] - x * line.step[1];
    // Rounding must not take a line off the edge that it runs along.
    aside[k] = std::abs(aside[k]) < 1e-9 * std::abs(along[k]) ? 0 : aside[k];
  }
  // The distance and the height where the line enters, and where it leaves.
  Point2 near = {Infinity, 0};
  Point2 far = {-Infinity, 0};
  for (int k = 0; k < 3; ++k) {
    const int next = k == 2 ? 0 : k + 1;
    if (aside[k] == 0 || aside[k] * aside[next] < 0) {
      const double share = aside[k] == 0 ? 0 : aside[k] / (aside[k] - aside[next]);
      const Point2 crossing = {(along[k] + share * (along[next] - along[k])) * perLength2,
                               triangle[k][2] - line.eye[2] +
                                   share * (triangle[next][2] - triangle[k][2])};
      near = std::min(near, crossing);
      far = std::max(far, crossing);
    }
  }
  if (near[0] > line.reach) {
    return;
  }
  if (far[0] > line.reach) {
    far = {line.reach, near[1] + (far[1] - near[1]) * (line.reach - near[0]) / (far[0] - near[0])};
  }
  for (const auto& [distance, rise] : {near, far}) {
    if (distance > FloatSlack * line.spacing) {
      line.horizon =
          std::max(line.horizon, line.exaggeration * rise / distance - line.bend * distance);
    }
  }
}

void LookDownOn(const Triangle& triangle, const Point3& point, Spot& spot) {
  const auto& [a, b, c] = triangle;
  const double area = TwiceArea(a, b, c);
  const auto isHere = [&, near = FloatSlack * std::sqrt(std::abs(area))](const Point3& corner) {
    return std::abs(corner[0] - point[0]) + std::abs(corner[1] - point[1]) <= near;
  };
  if (std::any_of(triangle.begin(), triangle.end(), isHere)) {
    spot.spacing = std::max(spot.spacing, std::sqrt(std::abs(area)));
  } else if (area != 0) {
    const double towardB = TwiceArea(a, point, c) / area;
    const double towardC = TwiceArea(a, b, point) / area;
    if (std::min({towardB, towardC, 1 - towardB - towardC}) > -1e-9) {
      spot.cover = std::max(spot.cover, a[2] + towardB * (b[2] - a[2]) + towardC * (c[2] - a[2]));
    }
  }
}

} // namespace

bool RaySceneBounds::MayChange(const Sightline& line) const {
  bool may = false;
  Sightline turned = line;
  ForEachTurn(line.eye[0], period, [&](double x) {
    turned.eye[0] = x;
    may = may || !DistancesIn(box, turned).Empty();
  });
  return may;
}

bool RaySceneBounds::MayChange(const Spot& spot) const {
  bool may = false;
  ForEachTurn(spot.place[0], period,
              [&](double x) { may = may || (x >= box[0].low && x <= box[0].high); });
  return may && spot.place[1] >= box[1].low && spot.place[1] <= box[1].high;
}

RayScene::RayScene(std::vector<Triangle> faces, const RaySceneBounds& own,
                   const RaySceneBounds& whole, int threads)
    : triangles(std::move(faces)), bounds(own), origin{own.box[0].Middle(), own.box[1].Middle()},
      margin(FloatSlack * std::max(whole.box[0].Length(), whole.box[1].Length())) {
  if (triangles.empty()) {
    return;
  }
  const std::shared_ptr<RTCDeviceTy> device(
      rtcNewDevice(("threads=" + std::to_string(threads)).c_str()), rtcReleaseDevice);
  if (device) {
    // Embree 4.4 uses a scene's device after it has let go of it, so the deleter holds it too.
    scene = {rtcNewScene(device.get()), [device](RTCScene made) { rtcReleaseScene(made); }};
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
    RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, static_cast<unsigned>(triangles.size()));
    rtcSetGeometryUserData(geometry, this);
    const auto boxOf = [](const RTCBoundsFunctionArguments* arguments) {
      const auto& self = *static_cast<const RayScene*>(arguments->geometryUserPtr);
      const auto& triangle = self.triangles[arguments->primID];
      const auto span = [&](int axis) {
        return std::minmax({triangle[0][axis], triangle[1][axis], triangle[2][axis]});
      };
      const auto low = [&](int axis) {
        return static_cast<float>(span(axis).first - self.origin[axis] - self.margin);
      };
      const auto high = [&](int axis) {
        return static_cast<float>(span(axis).second - self.origin[axis] + self.margin);
      };
      const double top = std::clamp(span(2).second, -Deepest, Deepest);
      *arguments->bounds_o = {low(0),
                              low(1),
                              static_cast<float>(-2 * Deepest),
                              0,
                              high(0),
                              high(1),
                              static_cast<float>(top + FloatSlack * std::abs(top)),
                              0};
    };
    rtcSetGeometryBoundsFunction(geometry, boxOf, nullptr);
    rtcSetGeometryOccludedFunction(geometry, [](const RTCOccludedFunctionNArguments* arguments) {
      const auto* visit = reinterpret_cast<const Visit*>(arguments->context);
      if (visit->call(visit->visitor, arguments->primID)) {
        RTCRayN_tfar(arguments->ray, arguments->N, 0) = -std::numeric_limits<float>::infinity();
      }
    });
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene.get());
  }
  if (const RTCError fault = rtcGetDeviceError(device.get()); fault != RTC_ERROR_NONE) {
    throw Error(fault == RTC_ERROR_OUT_OF_MEMORY
                    ? "There is not enough memory for this mesh's shadows or horizons."
                    : "Embree cannot trace this mesh: its error " + std::to_string(fault) + ".");
  }
}

template <class Visitor>
void RayScene::ForEachAbove(Point3 from, Point3 to, const Visitor& visit) const {
  const auto call = [&](unsigned triangle) { return visit(triangles[triangle]); };
  Visit state = {{}, &call, [](const void* visitor, unsigned triangle) {
                   return (*static_cast<decltype(&call)>(visitor))(triangle);
                 }};
  // The ray may be lower than the segment, but never higher.
  if (!(from[2] > -Deepest && to[2] > -Deepest)) {
    from[2] = to[2] = -Deepest;
  } else if (std::max(from[2], to[2]) > Deepest) {
    from[2] = to[2] = std::min({from[2], to[2], Deepest});
  }
  const double drop = FloatSlack * (std::abs(from[2]) + std::abs(to[2])) + 1e-30;
  RTCRay ray{};
  ray.org_x = static_cast<float>(from[0] - origin[0]);
  ray.org_y = static_cast<float>(from[1] - origin[1]);
  ray.org_z = static_cast<float>(from[2] - drop);
  ray.dir_x = static_cast<float>(to[0] - from[0]);
  ray.dir_y = static_cast<float>(to[1] - from[1]);
  ray.dir_z = static_cast<float>(to[2] - from[2]);
  ray.tfar = 1;
  ray.mask = ~0U;
  TraceWithEmbree(scene.get(), state.context, ray);
}

void RayScene::Answer(Sightline& line) const {
  const double east = line.eye[0];
  const double perLength2 = 1 / (line.step[0] * line.step[0] + line.step[1] * line.step[1]);
  ForEachTurn(east, bounds.period, [&](double x) {
    line.eye[0] = x;
    const auto at = [&](double distance) -> Point3 {
      return {x + distance * line.step[0], line.eye[1] + distance * line.step[1],
              line.eye[2] + distance * line.horizon / line.exaggeration};
    };
    // In stages, so that what each finds lifts the next over most of the ground.
    for (double done = 0, end = std::isfinite(line.enough) ? Infinity : 2 * line.spacing;;
         done = end, end *= 8) {
      const Interval left = DistancesIn(bounds.box, line);
      if (left.Empty() || left.high <= done) {
        break;
      }
      if (left.low <= end) {
        ForEachAbove(at(std::max(done, left.low)), at(std::min(end, left.high)),
                     [&](const Triangle& triangle) {
                       LookOver(triangle, perLength2, line);
                       return line.horizon > line.enough;
                     });
      }
    }
  });
  line.eye[0] = east;
}

void RayScene::Answer(Spot& spot) const {
  ForEachTurn(spot.place[0], bounds.period, [&](double x) {
    if (RaySceneBounds{bounds.box}.MayChange(Spot{{x, spot.place[1]}})) {
      const Point3 point = {x, spot.place[1], -Deepest};
      ForEachAbove(point, {x + margin, point[1], point[2]}, [&](const Triangle& triangle) {
        LookDownOn(triangle, point, spot);
        return false;
      });
    }
  });
}

} // namespace hillshade
