#pragma once

#include "Core/Grid/Box.h"
#include "Core/Lod/Projection.h"

namespace hillshade {

/// The heights that a view shows, on a coarse lattice of its pixels.
class HeightImage {
public:
  /// In the units of the view's size.
  static constexpr double CellSize = 4;

  explicit HeightImage(const Point2& viewSize);

  /// A point as a camera sees it.
  struct Corner {
    Corner(const Projection& camera, const Point3& point, const HeightImage& image);

    Point2 cell;
    /// 1 / w; NaN behind the eye.
    double weight;
    /// Linear on the screen, and larger toward the eye: 1 / w, or in a parallel view -z.
    double nearness;
  };

  /// Draws a triangle. `heightAt` takes the shares of its three corners.
  template <class HeightAt>
  void Add(const Corner& a, const Corner& b, const Corner& c, const HeightAt& heightAt);

  /// Forgets the ground in a box of the view, so that no label goes there.
  void Erase(const std::array<Interval, 2>& box);

  /// In cells, whose middles are at whole numbers.
  const std::array<Index, 2>& Size() const { return size; }
  /// NaN where no ground is seen.
  double At(Index i, Index j) const { return heights[j * size[0] + i]; }
  double At(const Point2& cell) const;
  /// The ground that is seen there, in the coordinates that `camera` starts from.
  Vector3 PointAt(const Projection& camera, const Point2& cell, const Point2& atDepthOf) const;

private:
  Point2 halfView;
  std::array<Index, 2> size;
  std::vector<double> heights;
  std::vector<double> nearness;
};

template <class HeightAt>
void HeightImage::Add(const Corner& a, const Corner& b, const Corner& c, const HeightAt& heightAt) {
  const auto cross = [](const Point2& from, const Point2& to, double x, double y) {
    return (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
  };
  const double perArea = 1 / cross(a.cell, b.cell, c.cell[0], c.cell[1]);
  if (!std::isfinite(perArea)) {
    return;
  }
  std::array<Range, 2> cells;
  for (int axis = 0; axis < 2; ++axis) {
    const auto [low, high] = std::minmax({a.cell[axis], b.cell[axis], c.cell[axis]});
    const auto limit = static_cast<double>(size[axis]);
    cells[axis] = {static_cast<Index>(std::ceil(std::clamp(low, 0.0, limit))),
                   static_cast<Index>(std::clamp(high + 1, 0.0, limit))};
  }
  for (Index j = cells[1].begin; j < cells[1].end; ++j) {
    for (Index i = cells[0].begin; i < cells[0].end; ++i) {
      const auto x = static_cast<double>(i);
      const auto y = static_cast<double>(j);
      const double ofA = cross(b.cell, c.cell, x, y) * perArea;
      const double ofB = cross(c.cell, a.cell, x, y) * perArea;
      const double ofC = 1 - ofA - ofB;
      const double near = ofA * a.nearness + ofB * b.nearness + ofC * c.nearness;
      const Index at = j * size[0] + i;
      if (std::min({ofA, ofB, ofC}) >= -1e-9 && near > nearness[at]) {
        const Vector3 shares = {ofA * a.weight, ofB * b.weight, ofC * c.weight};
        nearness[at] = near;
        heights[at] = heightAt(shares * (1 / (shares[0] + shares[1] + shares[2])));
      }
    }
  }
}

} // namespace hillshade
