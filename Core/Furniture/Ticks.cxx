#include "Core/Base/RoundNumbers.h"
#include "Core/Furniture/Furniture.h"
#include "Core/Geo/LocalFrame.h"

#include <algorithm>

namespace hillshade {
namespace {

constexpr std::size_t StretchesPerSide = 128;

/// One side of the map's outline, with both coordinates at evenly spaced points on it.
struct OutlineSide {
  OutlineSide(const ViewedMap& map, const ViewedMap::Corner& first, const Point2& last,
              bool inDegrees)
      : from(first.pixel), length(std::hypot(last[0] - from[0], last[1] - from[1])),
        along{(last[0] - from[0]) / length, (last[1] - from[1]) / length}, isCut(first.isCut) {
    const Ground& ground = map.GetGround();
    for (std::size_t index = 0; index <= StretchesPerSide; ++index) {
      for (const double inward : {0, 1}) {
        // Rounding must not take it beyond a pole.
        const Point2 place = map.MapAt(At(static_cast<double>(index), -inward));
        const double unit = inDegrees ? 1 : ground.metersPerUnit;
        values.push_back({unit * std::clamp(place[0], ground.map[0].low, ground.map[0].high),
                          unit * std::clamp(place[1], ground.map[1].low, ground.map[1].high)});
      }
    }
    if (inDegrees) {
      values = DegreesAt(ground, std::move(values));
      double before = Missing;
      for (Point2& value : values) {
        value[0] = std::isnan(before) ? value[0] : before + std::remainder(value[0] - before, 360);
        before = value[0];
      }
    }
  }

  /// `place` counts stretches.
  Point2 At(double place, double outward) const {
    const double distance = place * length / StretchesPerSide;
    return {from[0] + distance * along[0] + outward * along[1],
            from[1] + distance * along[1] - outward * along[0]};
  }
  double Value(std::size_t index, int axis) const { return values[2 * index][axis]; }
  /// A coordinate's change per pixel, along the side and inward.
  Point2 Gradient(std::size_t stretch, int axis) const {
    const std::size_t inner = std::clamp<std::size_t>(stretch, 1, StretchesPerSide - 1);
    return {(Value(stretch + 1, axis) - Value(stretch, axis)) * StretchesPerSide / length,
            values[2 * inner + 1][axis] - Value(inner, axis)};
  }
  /// The mean size of the first of those.
  double Density(int axis) const {
    double sum = 0;
    for (std::size_t stretch = 0; stretch < StretchesPerSide; ++stretch) {
      sum += std::fmax(0, std::abs(Gradient(stretch, axis)[0]));
    }
    return sum / StretchesPerSide;
  }

  Point2 from;
  double length;
  Point2 along;
  bool isCut;
  /// On the side, and a pixel inside of it, in turn.
  std::vector<Point2> values;
};

/// The first round step that is at least `least`.
double TickStep(double least, bool inDegrees) {
  if (inDegrees && least > 1.0 / 3600) {
    for (const double unit : {3600, 60, 1}) {
      for (const double count : {1, 2, 5, 10, 15, 30}) {
        if (count / unit >= least) {
          return count / unit;
        }
      }
    }
    return least <= 60 ? 60 : 90;
  }
  const double unit = inDegrees ? 1.0 / 3600 : 1;
  const double wanted = inDegrees ? std::max(0.1, least / unit) : least;
  return unit * RoundNumber::AtLeast(wanted).Value();
}

class TickPainter {
public:
  TickPainter(const ViewedMap& viewed, bool degrees, Sketch& drawn)
      : map(viewed), inDegrees(degrees), sketch(drawn) {}

  void Add(const OutlineSide& side, int axis, double step) const {
    double last = Missing;
    for (std::size_t stretch = 0; stretch < StretchesPerSide; ++stretch) {
      const double from = side.Value(stretch, axis) / step;
      const double to = side.Value(stretch + 1, axis) / step;
      // Also a round value at the very end, such as a world map's.
      const double count = std::floor(std::max(from, to) + 1e-6);
      const Point2 gradient = side.Gradient(stretch, axis);
      const double slant = gradient[1] / gradient[0];
      // Ticks that crowd, or that run nearly along the side, would tell nothing.
      if (count >= std::min(from, to) - 1e-6 && count != last && std::abs(slant) < 1.5 &&
          std::abs(gradient[0]) * sketch.em < step) {
        last = count;
        AddOne(side, static_cast<double>(stretch) + (count - from) / (to - from), slant,
               TextOf(count * step, axis, step));
      }
    }
  }

private:
  std::string TextOf(double value, int axis, double step) const {
    if (inDegrees) {
      return AngleText(value, axis);
    }
    return step >= 1000 ? NumberText(value / 1000, 0) + " km"
                        : NumberText(value, 1 - static_cast<int>(std::log10(step))) + " m";
  }

  bool IsInPicture(const PixelBox& box) const {
    return box[0].low >= 0 && box[1].low >= 0 && box[0].high <= map.Size()[0] &&
           box[1].high <= map.Size()[1];
  }

  void AddOne(const OutlineSide& side, double place, double slant, std::string text) const {
    const double em = sketch.em;
    const Point2 beyond = side.At(StretchesPerSide / 2.0, 1.45 * em);
    const double way = IsInPicture({{{beyond[0], beyond[0]}, {beyond[1], beyond[1]}}}) ? 1 : -1;
    const auto at = [&](double distance) {
      const double shift = std::abs(slant) < 0.03 ? 0 : slant * way * distance;
      return side.At(place + shift * StretchesPerSide / side.length, way * distance);
    };
    sketch.AddLine(at(0), at(0.4 * em), way < 0);

    // The sides that face down or to the left have the labels, which run along them.
    if (side.along[0] - side.along[1] < 1e-6) {
      return;
    }
    double degrees = std::atan2(side.along[1], side.along[0]) / RadiansPerDegree;
    degrees += degrees < -89 ? 180 : 0;
    Sketch::Label label = {at(way > 0 ? 0.95 * em : 1.1 * em), std::move(text), std::round(degrees),
                           way < 0};
    const double fromEnd =
        std::min(place, StretchesPerSide - place) * side.length / StretchesPerSide;
    const bool crossesFrame = way < 0 && fromEnd < sketch.BoxOf({{}, label.text})[0].high;
    if (const PixelBox box = sketch.BoxOf(label);
        !crossesFrame && IsInPicture(box) && sketch.IsFree(box)) {
      sketch.taken.push_back(box);
      sketch.labels.push_back(std::move(label));
    }
  }

  const ViewedMap& map;
  bool inDegrees;
  Sketch& sketch;
};

} // namespace

void AddTicks(const ViewedMap& map, TickUnit unit, Sketch& sketch) {
  if (unit == TickUnit::Off || !map.HasOnePlane()) {
    return;
  }
  const bool inDegrees =
      map.GetGround().IsGeographic() || (unit == TickUnit::Degrees && map.IsLocated());
  const std::vector<ViewedMap::Corner> outline = map.Outline();
  std::vector<OutlineSide> sides;
  Point2 densities{};
  double longest = 0;
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const Point2& from = outline[index].pixel;
    const Point2& to = outline[(index + 1) % outline.size()].pixel;
    if (std::hypot(to[0] - from[0], to[1] - from[1]) < 1) {
      continue;
    }
    const OutlineSide& side = sides.emplace_back(map, outline[index], to, inDegrees);
    if (!side.isCut) {
      sketch.AddLine(from, to, false);
    }
    densities = {std::max(densities[0], side.Density(0)), std::max(densities[1], side.Density(1))};
    longest = std::max(longest, side.length);
  }
  const double spacing = std::max(6.5 * sketch.em, longest / 9);
  const double larger = std::max(densities[0], densities[1]);
  const TickPainter painter(map, inDegrees, sketch);
  for (int axis = 0; axis < 2; ++axis) {
    // One step for both, unless they are far apart.
    const double density = 1.6 * densities[axis] > larger ? larger : densities[axis];
    for (const OutlineSide& side : sides) {
      painter.Add(side, axis, TickStep(density * spacing, inDegrees));
    }
  }
}

} // namespace hillshade
