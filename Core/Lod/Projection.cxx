#include "Core/Lod/Projection.h"

#include <algorithm>

namespace hillshade {

std::optional<Magnification> Projection::Measure(const std::array<Interval, 3>& box) const {
  Magnification most;
  // Corners beyond the left, right, lower, upper and near planes.
  std::array<int, 5> beyond{};
  for (unsigned corner = 0; corner < 8; ++corner) {
    std::array<double, 4> clip{};
    for (std::size_t row = 0; row < 4; ++row) {
      clip[row] = matrix[4 * row + 3];
      for (unsigned axis = 0; axis < 3; ++axis) {
        clip[row] +=
            matrix[4 * row + axis] * ((corner >> axis & 1U) ? box[axis].high : box[axis].low);
      }
    }
    const double w = clip[3];
    for (std::size_t plane = 0; plane < beyond.size(); ++plane) {
      beyond[plane] += (plane % 2 == 0 ? clip[plane / 2] < -w : clip[plane / 2] > w) ? 1 : 0;
    }
    if (w <= 0) {
      most = {{Infinity, Infinity, Infinity}, Infinity};
      continue;
    }
    std::array<Point2, 3> steps{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (std::size_t row = 0; row < 2; ++row) {
        const double onScreen = std::clamp(clip[row] / w, -1.0, 1.0);
        steps[axis][row] =
            (matrix[4 * row + axis] - onScreen * matrix[12 + axis]) / w * viewport[row] / 2;
      }
      most.length[axis] = std::max(most.length[axis], std::hypot(steps[axis][0], steps[axis][1]));
    }
    most.area =
        std::max(most.area, std::abs(steps[0][0] * steps[1][1] - steps[0][1] * steps[1][0]));
  }
  const bool hidden = std::find(beyond.begin(), beyond.end(), 8) != beyond.end();
  return hidden ? std::nullopt : std::optional(most);
}

} // namespace hillshade
