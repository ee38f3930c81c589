#include "Core/Furniture/Furniture.h"

#include "Core/Base/RoundNumbers.h"
#include "Core/Grid/Vector3.h"

#include <algorithm>

namespace hillshade {
namespace {

/// The ground's metres for a pixel to the right and for one upward.
struct PixelSteps {
  PixelSteps(const ViewedMap& map, const Point2& pixel) : place(map.GroundAt(pixel)) {
    for (int axis = 0; axis < 2; ++axis) {
      const Point2 half = {axis == 0 ? 0.5 : 0, axis == 0 ? 0 : 0.5};
      const Point3 from = map.GroundAt({pixel[0] - half[0], pixel[1] - half[1]});
      const Vector3 to = map.GroundAt({pixel[0] + half[0], pixel[1] + half[1]});
      steps[axis] = to - from;
    }
    const double fromAxis = std::hypot(place[0], place[1]);
    const double squash = 1 - map.GetGround().ellipsoid.flattening;
    latitude = std::atan2(place[2], fromAxis * squash * squash);
    if (map.IsLocated()) {
      const double inward = -std::sin(latitude) / fromAxis;
      north = {inward * place[0], inward * place[1], std::cos(latitude)};
    }
  }

  double Along(int axis, const Point3& other) const { return steps[axis].Dot(other); }
  double Length(int axis) const { return steps[axis].Length(); }
  /// In the picture, of unit length.
  Point2 North() const {
    const double shear = Along(0, steps[1]);
    const double x = Along(0, north) * Along(1, steps[1]) - Along(1, north) * shear;
    const double y = Along(1, north) * Along(0, steps[0]) - Along(0, north) * shear;
    return {x / std::hypot(x, y), y / std::hypot(x, y)};
  }

  Point3 place;
  std::array<Vector3, 2> steps;
  /// In radians.
  double latitude;
  Point3 north = {0, 1, 0};
};

/// The part of the picture that holds the map; empty if none is in view.
PixelBox ShownBox(const ViewedMap& map) {
  PixelBox box;
  for (const ViewedMap::Corner& corner : map.Outline()) {
    box[0].Include(corner.pixel[0]);
    box[1].Include(corner.pixel[1]);
  }
  return box;
}

/// The same, unless that is too small for the furniture or the map has no fixed outline.
PixelBox RoomFor(const ViewedMap& map, double em) {
  const PixelBox shown = ShownBox(map);
  const bool suits = map.HasOnePlane() && !shown[0].Empty() && shown[0].Length() > 18 * em &&
                     shown[1].Length() > 10 * em;
  return suits ? shown : PixelBox{{{0, map.Size()[0]}, {0, map.Size()[1]}}};
}

/// The pixel at which the map is measured; NaN if none of it is in view.
Point2 MiddleOf(const ViewedMap& map) {
  const PixelBox shown = ShownBox(map);
  if (map.IsGlobe() || (!map.IsParallel() && !shown[0].Empty())) {
    return {map.Size()[0] / 2, map.Size()[1] / 2};
  }
  return shown[0].Empty() ? Point2{Missing, Missing} : Point2{shown[0].Middle(), shown[1].Middle()};
}

/// Takes room of that size in a corner, clear of the ticks' labels.
PixelBox TakeCorner(const ViewedMap& map, PictureCorner corner, const Point2& size,
                    Sketch& sketch) {
  const PixelBox room = RoomFor(map, sketch.em);
  const std::array far = {
      corner == PictureCorner::LowerRight || corner == PictureCorner::UpperRight,
      corner == PictureCorner::UpperLeft || corner == PictureCorner::UpperRight};
  PixelBox box;
  for (int axis = 0; axis < 2; ++axis) {
    const double margin = (far[axis] ? 1 : 2) * sketch.em;
    const double low =
        std::round(far[axis] ? room[axis].high - margin - size[axis] : room[axis].low + margin);
    box[axis] = {low, low + size[axis]};
  }
  while (!sketch.IsFree(box)) {
    const double step = std::round(far[1] ? -sketch.em : sketch.em);
    box[1] = {box[1].low + step, box[1].high + step};
  }
  sketch.taken.push_back(box);
  return box;
}

/// Where and along what the scale is true, unless it is so all over the picture.
std::string CaveatOf(const ViewedMap& map, const Point2& middle) {
  const PixelSteps here(map, middle);
  const auto differs = [&](double length) {
    return !(std::abs(length / here.Length(0) - 1) < 0.025);
  };
  const PixelBox shown = map.IsGlobe() ? RoomFor(map, 0) : ShownBox(map);
  std::array<bool, 2> varies{};
  for (int axis = 0; axis < 2; ++axis) {
    for (const double side : {-0.49, 0.49}) {
      Point2 pixel = middle;
      pixel[axis] += side * shown[axis].Length();
      varies[axis] = varies[axis] || differs(PixelSteps(map, pixel).Length(0));
    }
  }
  const bool runsEast =
      map.IsLocated() && std::abs(here.Along(0, here.north)) < 0.02 * here.Length(0);
  const double shear = here.Along(0, here.steps[1]) / (here.Length(0) * here.Length(1));
  std::string caveat;
  if (differs(here.Length(1)) || std::abs(shear) > 0.05) {
    caveat = runsEast ? "west to east" : "left to right";
  }
  if (varies[0] || varies[1]) {
    const double latitude = std::round(here.latitude / RadiansPerDegree * 60) / 60;
    caveat += caveat.empty() ? "at " : " at ";
    caveat += !runsEast || varies[0] ? "the centre"
              : latitude == 0        ? "the equator"
                                     : AngleText(latitude, 1);
  }
  return caveat;
}

} // namespace

void AddScaleBar(const ViewedMap& map, PictureCorner corner, Sketch& sketch) {
  const Point2 middle = MiddleOf(map);
  const double metersPerPixel = PixelSteps(map, middle).Length(0);
  if (corner == PictureCorner::Off || !(map.IsParallel() || map.IsGlobe()) ||
      !std::isnormal(metersPerPixel)) {
    return;
  }
  const double em = sketch.em;
  const double longest = std::max(12 * em, RoomFor(map, em)[0].Length() / 3) * metersPerPixel;
  const auto [digit, power] = RoundNumber::AtMost(longest);
  const double meters = digit * power;
  const double length = meters / metersPerPixel;
  const double unit = meters >= 1000 ? 1000 : 1;

  const std::string caveat = CaveatOf(map, middle);
  const Sketch::Label end = {{}, NumberText(meters / unit, 9) + (unit > 1 ? " km" : " m")};
  const double foot = caveat.empty() ? 0 : std::round(1.2 * em);
  const double height = std::round(0.45 * em);
  const double overhang = std::max(0.0, sketch.BoxOf({{}, caveat})[0].high - length / 2);
  const double lead = std::round(std::max(0.4 * em, overhang));
  const PixelBox box = TakeCorner(
      map, corner,
      {lead + length + std::max(sketch.BoxOf(end)[0].high, overhang), foot + height + 1.4 * em},
      sketch);
  const double left = box[0].low + lead;
  const double bottom = box[1].low + foot;
  const int parts = digit == 5 ? 5 : 2 * digit;
  const auto addPart = [&](int first, int last, bool isPaper) {
    const double from = std::round(left + length * first / parts);
    const double to = std::round(left + length * last / parts);
    sketch.AddShape({{from, bottom}, {to, bottom}, {to, bottom + height}, {from, bottom + height}},
                    isPaper);
  };
  addPart(0, parts, true);
  for (int part = 0; part < parts; part += 2) {
    addPart(part, part + 1, false);
  }
  const double line = bottom + height + 0.75 * em;
  sketch.labels.push_back({{left, line}, "0"});
  if (digit != 5 && length > 8 * em) {
    sketch.labels.push_back({{left + length / 2, line}, NumberText(meters / unit / 2, 9)});
  }
  sketch.labels.push_back({{left + length, line}, end.text});
  if (!caveat.empty()) {
    sketch.labels.push_back({{left + length / 2, bottom - 0.75 * em}, caveat});
  }
}

void AddNorthArrow(const ViewedMap& map, PictureCorner corner, Sketch& sketch) {
  Point2 north = PixelSteps(map, MiddleOf(map)).North();
  if (corner == PictureCorner::Off || std::isnan(MiddleOf(map)[0])) {
    return;
  }
  const double em = sketch.em;
  const PixelBox box = TakeCorner(map, corner, {4 * em, 4 * em}, sketch);
  const Point2 middle = {std::round(box[0].Middle()), std::round(box[1].Middle())};
  // Meridians converge, so on a map it follows the one that it lies on.
  if (const Point2 own = PixelSteps(map, middle).North();
      map.IsParallel() && !map.IsGlobe() && !std::isnan(own[0])) {
    north = own;
  }
  if (std::isnan(north[0])) {
    return;
  }
  const auto at = [&](double right, double ahead) {
    return Point2{middle[0] + em * (ahead * north[0] + right * north[1]),
                  middle[1] + em * (ahead * north[1] - right * north[0])};
  };
  sketch.AddShape({at(0, 0.7), at(-0.7, -1.8), at(0, -1.2)}, false);
  sketch.AddShape({at(0, 0.7), at(0, -1.2), at(0.7, -1.8)}, true);
  sketch.labels.push_back({at(0, 1.5), map.IsLocated() ? "N" : "GN"});
}

} // namespace hillshade
