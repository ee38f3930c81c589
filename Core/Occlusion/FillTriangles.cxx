#include "Core/Occlusion/FillTriangles.h"

#include "Core/Grid/Box.h"

namespace hillshade {
namespace {

void FillTriangle(const Triangle& corners, const Grid& grid, float* heights) {
  constexpr double slack = 1e-6; // so that no cell falls between two triangles
  const auto& [a, b, c] = corners;
  const double area = TwiceArea(a, b, c);
  if (area == 0) {
    return;
  }
  Box box = {{0, grid.columns.Size()}, {0, grid.rows.Size()}};
  for (int axis = 0; axis < 2; ++axis) {
    const auto [low, high] = std::minmax({a[axis], b[axis], c[axis]});
    box[axis] = box[axis] & Range{static_cast<Index>(std::ceil(low - slack)),
                                  static_cast<Index>(std::floor(high + slack)) + 1};
  }
  // How the weights of b, c and a change with a step along each axis.
  const Point2 towardB = {(c[1] - a[1]) / area, (a[0] - c[0]) / area};
  const Point2 towardC = {(a[1] - b[1]) / area, (b[0] - a[0]) / area};
  // Lines run along the longer side, and only their cells in the triangle are visited.
  const int along = box.columns.Size() >= box.rows.Size() ? 0 : 1;
  const Point3 rates = {towardB[along], towardC[along], -towardB[along] - towardC[along]};
  const Point3 lengths = {-1 / rates[0], -1 / rates[1], -1 / rates[2]};
  const std::array<Index, 2> strides = {1, grid.columns.Size()};
  const auto first = static_cast<double>(box[along].begin);
  for (Index line = box[1 - along].begin; line < box[1 - along].end; ++line) {
    const double across = static_cast<double>(line) - a[1 - along];
    Point3 weights = {towardB[1 - along] * across + rates[0] * (first - a[along]),
                      towardC[1 - along] * across + rates[1] * (first - a[along]), 0};
    weights[2] = 1 - weights[0] - weights[1];
    Interval inside = {0, static_cast<double>(box[along].Size() - 1)};
    for (int k = 0; k < 3; ++k) {
      const double zero = (weights[k] + slack) * lengths[k];
      inside.low = rates[k] > 0 ? std::max(inside.low, zero) : inside.low;
      inside.high = rates[k] < 0 ? std::min(inside.high, zero) : inside.high;
    }
    float* cells = &heights[line * strides[1 - along] + box[along].begin * strides[along]];
    for (Index cell = inside.Empty() ? -1 : static_cast<Index>(inside.high);
         static_cast<double>(cell) >= inside.low; --cell) {
      const auto steps = static_cast<double>(cell);
      float& height = cells[cell * strides[along]];
      height = std::max(static_cast<float>(a[2] + (weights[0] + steps * rates[0]) * (b[2] - a[2]) +
                                           (weights[1] + steps * rates[1]) * (c[2] - a[2])),
                        height);
    }
  }
}

} // namespace

void FillTriangles(const Occluder& form, const std::vector<Point3>& places, double period,
                   const Grid& grid, float* heights) {
  form.ForEachTriangle(places, period, [&](Triangle corners, const auto&, bool crosses) {
    FillTriangle(corners, grid, heights);
    for (int side = 0; crosses && side < 2; ++side) {
      for (Point3& corner : corners) {
        corner[0] += side == 0 ? -period : 2 * period;
      }
      FillTriangle(corners, grid, heights);
    }
  });
}

} // namespace hillshade
