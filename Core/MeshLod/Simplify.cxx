#include "Core/MeshLod/Simplify.h"

#include <meshoptimizer.h>

#include <numeric>

namespace hillshade {
namespace {

using PointId = MeshPatch::Id;
constexpr PointId NoPoint = 0xffffffff;

/// In texels: the side of the squares in which points are merged, and the simplifier's error.
constexpr float SquareSide = 4;
constexpr double ShapeError = 0.5;

/// For each point, the one that replaces it: the most central of its square. Points on the rim
/// stay, as do those of peaks and cliffs. Empty if that leaves too many.
std::vector<PointId> MergeInSquares(const MeshPatch& patch, const Chart& chart,
                                    const std::vector<Chart::Spot>& spots) {
  const std::vector<std::uint32_t> rim = patch.Rim();
  const auto squaresAlong = [&](int axis) {
    return static_cast<int>(static_cast<float>(chart.size[axis]) / SquareSide) + 1;
  };
  const int columns = squaresAlong(0);
  // The distance from the middle is in the high bits, and the point in the low ones.
  std::vector<std::uint64_t> best(static_cast<std::size_t>(columns) * squaresAlong(1), ~0ULL);
  std::vector<PointId> squares(patch.PointCount());
  for (PointId point = 0; point < patch.PointCount(); ++point) {
    const float x = spots[point][0] / SquareSide;
    const float y = spots[point][1] / SquareSide;
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const float across = x - static_cast<float>(column) - 0.5F;
    const float along = y - static_cast<float>(row) - 0.5F;
    const std::uint64_t distance = static_cast<int>(0x1p20F * (across * across + along * along));
    std::uint64_t& central = best[squares[point] = row * columns + column];
    central = std::min<std::uint64_t>(central, rim[point] != 0 ? ~0ULL : distance << 32U | point);
  }
  const double reach = 2 * SquareSide * chart.texel;
  std::vector<PointId> merged(patch.PointCount());
  PointId staying = 0;
  for (PointId point = 0; point < patch.PointCount(); ++point) {
    const auto central = rim[point] != 0 ? point : static_cast<PointId>(best[squares[point]]);
    const Vector3 step = patch.places[central] - patch.places[point];
    const bool stays = rim[point] != 0 || step.SquaredLength() > reach * reach;
    merged[point] = stays ? point : central;
    staying += stays ? 1 : 0;
  }
  return 2 * staying > patch.PointCount() ? std::vector<PointId>() : merged;
}

/// The points of `patch` that `triangles` use, and those triangles.
MeshPatch PatchOfTriangles(const MeshPatch& patch, const std::vector<PointId>& triangles) {
  MeshPatch shape;
  std::vector<PointId> numbers(patch.PointCount(), NoPoint);
  for (const PointId point : triangles) {
    if (numbers[point] == NoPoint) {
      numbers[point] = shape.CopyPoint(patch, point);
    }
    shape.corners.push_back(numbers[point]);
    if (shape.corners.size() % 3 == 0) {
      shape.CloseFace(-1);
    }
  }
  return shape;
}

std::vector<PointId> CollapseEdges(const MeshPatch& shape, double error) {
  std::vector<std::array<float, 3>> places(shape.PointCount());
  for (PointId point = 0; point < shape.PointCount(); ++point) {
    const Vector3 place = (shape.places[point] - shape.places[0]) * (1 / error);
    std::copy(place.begin(), place.end(), places[point].begin());
  }
  const float* first = places[0].data();
  std::vector<PointId> kept(shape.corners.size());
  kept.resize(meshopt_simplify(kept.data(), shape.corners.data(), kept.size(), first, places.size(),
                               sizeof places[0], 0,
                               1 / meshopt_simplifyScale(first, places.size(), sizeof places[0]),
                               meshopt_SimplifyLockBorder, nullptr));
  return kept.empty() ? shape.corners : kept;
}

} // namespace

// The library's simplifier takes as long for a triangle as drawing it several times. So
// detail that is far below a pixel goes first, by merging; the library's own quick merging would
// move the rim.
std::optional<MeshPatch> Simplify(const MeshPatch& patch, const Chart& chart,
                                  const ShapeNeeds& needs) {
  const std::vector<Chart::Spot> spots = chart.SpotsOf(patch);
  std::vector<PointId> merged = MergeInSquares(patch, chart, spots);
  if (merged.empty()) {
    return std::nullopt;
  }
  if (needs.singleLayer) {
    std::iota(merged.begin(), merged.end(), 0);
  }
  std::vector<PointId> triangles;
  patch.ForEachTriangle([&](PointId a, PointId b, PointId c) {
    if (merged[a] != merged[b] && merged[b] != merged[c] && merged[c] != merged[a]) {
      // The simplifier takes an edge between faces that are wound differently for a rim.
      const bool clockwise = (spots[b][0] - spots[a][0]) * (spots[c][1] - spots[a][1]) <
                             (spots[c][0] - spots[a][0]) * (spots[b][1] - spots[a][1]);
      triangles.insert(triangles.end(),
                       {merged[a], merged[clockwise ? c : b], merged[clockwise ? b : c]});
    }
  });
  if (triangles.empty()) {
    return std::nullopt;
  }
  const MeshPatch shape = PatchOfTriangles(patch, triangles);
  return needs.heights ? shape
                       : PatchOfTriangles(shape, CollapseEdges(shape, ShapeError * chart.texel));
}

} // namespace hillshade
