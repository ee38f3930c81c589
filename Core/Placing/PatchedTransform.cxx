#include "Core/Placing/PatchedTransform.h"

#include <memory>

namespace hillshade {
namespace {

/// The error of a parabola through 0, 1/2 and 1 peaks at these shares.
constexpr std::array TestedShares = {0.2113, 0.7887};

/// Places here are in patches from the extent's corner. Each patch has 3 by 3 knots.
class TransformPatches {
public:
  TransformPatches(const Transform& exact, const MapExtent& extent, Index patchesAlong,
                   const Point2& tolerance)
      : side(patchesAlong), size(static_cast<double>(side)), low{extent[0].low, extent[1].low},
        density{size / extent[0].Length(), size / extent[1].Length()}, trusted(side * side, 1) {
    for (Index j = 0; j <= 2 * side; ++j) {
      for (Index i = 0; i <= 2 * side; ++i) {
        knots.push_back(PointAt({static_cast<double>(i) / 2, static_cast<double>(j) / 2}));
      }
    }
    exact(knots);
    for (const double up : TestedShares) {
      for (const double across : TestedShares) {
        Test(exact, {across, up}, tolerance);
      }
    }
  }

  /// Returns false, and leaves the point alone, unless it is on a trusted patch.
  bool Move(Point2& point) const {
    const Point2 place = {(point[0] - low[0]) * density[0], (point[1] - low[1]) * density[1]};
    if (!(place[0] >= 0 && place[0] <= size && place[1] >= 0 && place[1] <= size)) {
      return false;
    }
    const Index i = std::min(static_cast<Index>(place[0]), side - 1);
    const Index j = std::min(static_cast<Index>(place[1]), side - 1);
    if (trusted[j * side + i] != 0) {
      point = OnPatch(i, j, {place[0] - static_cast<double>(i), place[1] - static_cast<double>(j)});
    }
    return trusted[j * side + i] != 0;
  }

private:
  Point2 PointAt(const Point2& place) const {
    return {low[0] + place[0] / density[0], low[1] + place[1] / density[1]};
  }

  Point2 OnPatch(Index i, Index j, const Point2& share) const {
    const auto parabola = [](const Point2* three, double t) {
      const auto along = [&](int axis) {
        const double chord = three[2][axis] - three[0][axis];
        const double bulge = three[1][axis] - three[0][axis] - chord / 2;
        return three[0][axis] + t * (chord + 4 * (1 - t) * bulge);
      };
      return Point2{along(0), along(1)};
    };
    const auto inRow = [&](Index row) {
      return parabola(&knots[(2 * j + row) * (2 * side + 1) + 2 * i], share[0]);
    };
    const Point2 column[] = {inRow(0), inRow(1), inRow(2)};
    return parabola(column, share[1]);
  }

  void Test(const Transform& exact, const Point2& share, const Point2& tolerance) {
    std::vector<Point2> truths;
    for (Index patch = 0; patch < side * side; ++patch) {
      const Index i = patch % side;
      const Index j = patch / side;
      truths.push_back(
          PointAt({static_cast<double>(i) + share[0], static_cast<double>(j) + share[1]}));
    }
    exact(truths);
    for (Index patch = 0; patch < side * side; ++patch) {
      const Point2 found = OnPatch(patch % side, patch / side, share);
      // With room for the higher terms, which peak elsewhere.
      if (!(std::abs(found[0] - truths[patch][0]) <= tolerance[0] / 2 &&
            std::abs(found[1] - truths[patch][1]) <= tolerance[1] / 2)) {
        trusted[patch] = 0;
      }
    }
  }

  Index side;
  double size;
  Point2 low;
  /// Patches per unit.
  Point2 density;
  std::vector<Point2> knots;
  std::vector<std::uint8_t> trusted;
};

} // namespace

Reprojection PatchedTransform(const Reprojection& exact, const MapExtent& extent, Index count,
                              const Point2& tolerance) {
  // A patch takes 8 exact points to make, so this adds a sixty-fourth where none is trusted.
  constexpr double pointsPerPatch = 512;
  constexpr Index fewestAlong = 8;
  const auto side = static_cast<Index>(std::sqrt(static_cast<double>(count) / pointsPerPatch));
  if (side < fewestAlong || !std::isnormal(extent[0].Length() * extent[1].Length())) {
    return exact;
  }
  const auto patches = std::make_shared<const TransformPatches>(exact(), extent, side, tolerance);
  return [patches, exact]() -> Transform {
    return [patches, exact, own = Transform()](std::vector<Point2>& points) mutable {
      std::vector<Point2> rest;
      std::vector<Point2*> homes;
      for (Point2& point : points) {
        if (!patches->Move(point)) {
          rest.push_back(point);
          homes.push_back(&point);
        }
      }
      if (!rest.empty()) {
        (own = own ? own : exact())(rest);
      }
      for (std::size_t index = 0; index < rest.size(); ++index) {
        *homes[index] = rest[index];
      }
    };
  };
}

} // namespace hillshade
