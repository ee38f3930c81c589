#include "Core/Contours/HeightImage.h"

namespace hillshade {

HeightImage::HeightImage(const Point2& viewSize)
    : halfView{viewSize[0] / CellSize / 2, viewSize[1] / CellSize / 2},
      size{static_cast<Index>(2 * halfView[0]) + 1, static_cast<Index>(2 * halfView[1]) + 1},
      heights(size[0] * size[1], Missing), nearness(heights.size(), -Infinity) {}

HeightImage::Corner::Corner(const Projection& camera, const Point3& point,
                            const HeightImage& image) {
  const Projection::Clip clip = camera.ToClip(point);
  weight = clip[3] > 0 ? 1 / clip[3] : Missing;
  cell = {(clip[0] * weight + 1) * image.halfView[0], (clip[1] * weight + 1) * image.halfView[1]};
  nearness = camera.IsParallel() ? -clip[2] : weight;
}

void HeightImage::Erase(const std::array<Interval, 2>& box) {
  const auto along = [&](int axis) {
    return Range{std::llround(box[axis].low / CellSize),
                 std::llround(box[axis].high / CellSize) + 1} &
           Range{0, size[axis]};
  };
  const Box cells = {along(0), along(1)};
  for (Index j = cells.rows.begin; j < cells.rows.end; ++j) {
    for (Index i = cells.columns.begin; i < cells.columns.end; ++i) {
      heights[j * size[0] + i] = Missing;
    }
  }
}

double HeightImage::At(const Point2& cell) const {
  if (!(cell[0] >= 0 && cell[1] >= 0 && cell[0] < static_cast<double>(size[0] - 1) &&
        cell[1] < static_cast<double>(size[1] - 1))) {
    return Missing;
  }
  const auto i = static_cast<Index>(cell[0]);
  const auto j = static_cast<Index>(cell[1]);
  const double x = cell[0] - static_cast<double>(i);
  const double below = At(i, j) + x * (At(i + 1, j) - At(i, j));
  const double above = At(i, j + 1) + x * (At(i + 1, j + 1) - At(i, j + 1));
  return below + (cell[1] - static_cast<double>(j)) * (above - below);
}

Vector3 HeightImage::PointAt(const Projection& camera, const Point2& cell,
                             const Point2& atDepthOf) const {
  const double near = nearness[std::lround(atDepthOf[1]) * size[0] + std::lround(atDepthOf[0])];
  const double w = camera.IsParallel() ? camera.matrix[15] : 1 / near;
  return camera.PointAt(
      {(cell[0] / halfView[0] - 1) * w, (cell[1] / halfView[1] - 1) * w, -near, w});
}

} // namespace hillshade
