#include "Core/Relief/LocalMeasures.h"

#include "Core/Base/Buffer.h"
#include "Core/Relief/ReliefKernels.h"

#include <map>

namespace hillshade {
namespace {

/// The nodes nearest to 11 distances in each of 24 azimuths. Each weighs by its angle for a given
/// drop, times the area of its ring.
std::vector<WeightedNode> RingsOfNodes(const ReliefJob& job, Index pitch) {
  std::map<Index, double> weights;
  for (int distance = DominanceRadius / 2; distance <= DominanceRadius; ++distance) {
    // A hair more, so that halves round alike in all directions.
    const double nodes = std::max(1.0, distance * job.nodesPerCell) * (1 + 1e-9);
    for (int azimuth = 0; azimuth < 360; azimuth += 15) {
      weights[std::llround(nodes * std::cos(azimuth * RadiansPerDegree)) * pitch +
              std::llround(nodes * std::sin(azimuth * RadiansPerDegree))] +=
          (2.0 * distance + 1) / distance;
    }
  }
  std::vector<WeightedNode> rings;
  rings.reserve(weights.size());
  for (const auto& [offset, weight] : weights) {
    rings.push_back({offset, static_cast<float>(weight)});
  }
  return rings;
}

/// One per thread.
class DominanceFinder {
public:
  static constexpr Index Width = 512;
  static constexpr Index Height = 128;

  DominanceFinder(const ReliefJob& job, const Neighborhood& ground)
      : around(ground), upsideDown(job.Up() < 0),
        eye(static_cast<float>(EyeHeight / std::abs(job.relief.ground.metersPerHeight))),
        margin(job.NodesIn(DominanceRadius) + 1), rings(RingsOfNodes(job, pitch)) {}

  void Find(const Box& tile) {
    around.Load(tile.Grown(margin), heights.Data(), pitch);
    if (upsideDown) {
      std::transform(&heights[0], &heights[size], &heights[0], std::negate<>());
    }
    // In narrow columns, the rows that the rings span stay in the first-level cache.
    for (Index first = 0; first < tile.columns.Size(); first += Run) {
      const Index count = std::min(Run, tile.columns.Size() - first);
      Index lastWithHoles = -1;
      for (Index last = 0; last < tile.rows.Size() + 2 * margin; ++last) {
        if (kernels.anyMissing(&heights[last * pitch + first], count + 2 * margin)) {
          lastWithHoles = last;
        }
        if (const Index row = last - 2 * margin; row >= 0) {
          kernels.dominance(&heights[(row + margin) * pitch + first + margin], rings, eye,
                            lastWithHoles >= row, count, &values[row * Width + first]);
        }
      }
    }
    for (Index row = 0; row < tile.rows.Size(); ++row) {
      around.Store(tile.columns, tile.rows.begin + row, &values[row * Width]);
    }
  }

private:
  /// In metres.
  static constexpr double EyeHeight = 1.7;
  static constexpr Index Run = 64;

  const ReliefKernels& kernels = BestReliefKernels();
  const Neighborhood& around;
  bool upsideDown;
  float eye;
  Index margin;
  Index pitch = Width + 2 * margin;
  Index size = pitch * (Height + 2 * margin);
  std::vector<WeightedNode> rings;
  Buffer<float> heights{size, 0};
  Buffer<float> values{Width * Height, 0};
};

} // namespace

bool FindLocalDominance(const ReliefJob& job) {
  return ForEachNeighborhood(job, job.NodesIn(DominanceRadius), 1,
                             [&](const Neighborhood& around, const Execution& share) {
                               return FindInTiles<DominanceFinder>(
                                   around.Tiles(DominanceFinder::Width, DominanceFinder::Height), 8,
                                   share, job, around);
                             });
}

} // namespace hillshade
