#include "Core/Furniture/Sketch.h"

#include <algorithm>
#include <charconv>

namespace hillshade {

void Sketch::AddLine(const Point2& from, const Point2& to, bool withHalo) {
  const double length = std::hypot(to[0] - from[0], to[1] - from[1]);
  const Point2 along = {(to[0] - from[0]) / length * Stroke() / 2,
                        (to[1] - from[1]) / length * Stroke() / 2};
  std::vector<Point2> corners = {{from[0] - along[0] + along[1], from[1] - along[1] - along[0]},
                                 {to[0] + along[0] + along[1], to[1] + along[1] - along[0]},
                                 {to[0] + along[0] - along[1], to[1] + along[1] + along[0]},
                                 {from[0] - along[0] - along[1], from[1] - along[1] + along[0]}};
  if (std::min(std::abs(to[0] - from[0]), std::abs(to[1] - from[1])) < 1e-3) {
    for (Point2& corner : corners) {
      // Away from the halves, where two sides might round differently.
      corner = {std::floor(corner[0] + 0.49), std::floor(corner[1] + 0.49)};
    }
  }
  shapes.push_back({corners, false, withHalo});
}

void Sketch::AddShape(const std::vector<Point2>& corners, bool isPaper) {
  shapes.push_back({corners});
  if (isPaper) {
    shapes.push_back({Widened(corners, -Stroke()), true});
  }
}

PixelBox Sketch::BoxOf(const Label& label) const {
  const auto letters = std::count_if(label.text.begin(), label.text.end(),
                                     [](char byte) { return (byte & 0xC0) != 0x80; });
  const double width = (0.55 * static_cast<double>(letters) + 0.3) * em;
  const double cosine = std::abs(std::cos(label.degrees * RadiansPerDegree));
  const double sine = std::abs(std::sin(label.degrees * RadiansPerDegree));
  const Point2 half = {(width * cosine + em * sine) / 2, (width * sine + em * cosine) / 2};
  return {{{label.middle[0] - half[0], label.middle[0] + half[0]},
           {label.middle[1] - half[1], label.middle[1] + half[1]}}};
}

bool Sketch::IsFree(const PixelBox& box) const {
  return std::none_of(taken.begin(), taken.end(), [&](const PixelBox& other) {
    return box[0].low < other[0].high && other[0].low < box[0].high && box[1].low < other[1].high &&
           other[1].low < box[1].high;
  });
}

std::vector<Point2> Widened(const std::vector<Point2>& corners, double distance) {
  const std::size_t count = corners.size();
  const auto outward = [&](std::size_t side) {
    const Point2& from = corners[side % count];
    const Point2& to = corners[(side + 1) % count];
    const double length = std::hypot(to[0] - from[0], to[1] - from[1]);
    return Point2{(to[1] - from[1]) / length, (from[0] - to[0]) / length};
  };
  std::vector<Point2> moved = corners;
  for (std::size_t index = 0; index < count; ++index) {
    const Point2 before = outward(index + count - 1);
    const Point2 after = outward(index);
    const double reach = distance / (1 + before[0] * after[0] + before[1] * after[1]);
    moved[index][0] += reach * (before[0] + after[0]);
    moved[index][1] += reach * (before[1] + after[1]);
  }
  return moved;
}

std::string NumberText(double value, int decimals) {
  std::array<char, 400> digits{};
  std::string text(digits.data(),
                   std::to_chars(digits.begin(), digits.end(), std::abs(value),
                                 std::chars_format::fixed, std::clamp(decimals, 0, 20))
                       .ptr);
  if (decimals > 0) {
    text.erase(text.find_last_not_of('0') + 1);
    text.erase(text.find_last_not_of('.') + 1);
  }
  const std::size_t whole = std::min(text.size(), text.find('.'));
  for (std::size_t end = whole; whole > 4 && end > 3; end -= 3) {
    text.insert(end - 3, " ");
  }
  return (value < 0 && text != "0" ? "–" : "") + text;
}

std::string AngleText(double degrees, int axis) {
  constexpr Index tenthsPerDegree = 36000;
  const double angle = std::remainder(degrees, 360);
  const Index tenths = std::llround(std::abs(angle) * tenthsPerDegree);
  std::string text = std::to_string(tenths / tenthsPerDegree) + "°";
  if (const Index rest = tenths % tenthsPerDegree; rest > 0) {
    text += (rest < 6000 ? "0" : "") + std::to_string(rest / 600) + "'";
  }
  if (const Index rest = tenths % 600; rest > 0) {
    text += (rest < 100 ? "0" : "") + NumberText(static_cast<double>(rest) / 10, 1) + '"';
  }
  const char* sides = axis == 0 ? "EW" : "NS";
  return tenths % (180 * tenthsPerDegree) == 0 ? text : text + sides[angle < 0 ? 1 : 0];
}

} // namespace hillshade
