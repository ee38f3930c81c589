#include "Core/Lod/Projection.h"

#include "Core/Lod/GridOnGlobe.h"

#include <algorithm>

namespace hillshade {

std::optional<Magnification> Projection::Measure(const std::array<Interval, 3>& box) const {
  if (globe) {
    return globe->Measure(box, *this);
  }
  Magnification most;
  std::array<int, PlaneCount> beyond{};
  for (unsigned corner = 0; corner < 8; ++corner) {
    const auto along = [&](unsigned axis) {
      return (corner >> axis & 1U) ? box[axis].high : box[axis].low;
    };
    const Clip clip = ToClip({along(0), along(1), along(2)});
    const double w = clip[3];
    for (std::size_t plane = 0; plane < beyond.size(); ++plane) {
      beyond[plane] += Within(clip, plane) < 0 ? 1 : 0;
    }
    if (w <= 0) {
      most = {{Infinity, Infinity, Infinity}, Infinity};
    } else {
      Magnify(clip, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, most);
    }
  }
  const bool hidden = std::find(beyond.begin(), beyond.end(), 8) != beyond.end();
  return hidden ? std::nullopt : std::optional(most);
}

void Projection::Magnify(const Clip& point, const std::array<Vector3, 3>& steps,
                         Magnification& most) const {
  const double w = point[3];
  std::array<Point2, 3> pixels{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::size_t row = 0; row < 2; ++row) {
      const double onScreen = std::clamp(point[row] / w, -1.0, 1.0);
      pixels[axis][row] = (Row(row) - Row(3) * onScreen).Dot(steps[axis]) / w * viewport[row] / 2;
    }
    most.length[axis] = std::max(most.length[axis], std::hypot(pixels[axis][0], pixels[axis][1]));
  }
  most.area =
      std::max(most.area, std::abs(pixels[0][0] * pixels[1][1] - pixels[0][1] * pixels[1][0]));
}

Vector3 Projection::PointAt(const Clip& clip) const {
  const std::size_t third = IsParallel() ? 2 : 3;
  const Vector3 a = Row(0);
  const Vector3 b = Row(1);
  const Vector3 c = Row(third);
  return (b.Cross(c) * (clip[0] - matrix[3]) + c.Cross(a) * (clip[1] - matrix[7]) +
          a.Cross(b) * (clip[third] - matrix[4 * third + 3])) *
         (1 / a.Dot(b.Cross(c)));
}

Vector3 Projection::Backward() const {
  const Vector3 along = Row(0).Cross(Row(1)).Unit();
  return along * (along.Dot(Row(2)) > 0 ? -1 : 1);
}

} // namespace hillshade
