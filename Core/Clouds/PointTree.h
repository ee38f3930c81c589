#pragma once

#include "Core/Clouds/Places.h"

namespace hillshade::clouds {

/// A k-d tree of sites: the distinct places of some points, in an order that keeps neighbours
/// close.
struct PointTree {
  static constexpr int LeafSize = 16;

  struct Node {
    Place low;
    Place high;
    /// The first child is the next node, and the second is this many nodes on. 0 for a leaf.
    std::int32_t second = 0;
    /// A leaf's sites.
    std::int32_t first = 0;
    std::int32_t count = 0;

    float SquaredGap(const Place& place) const {
      float sum = 0;
      for (int axis = 0; axis < 3; ++axis) {
        const float gap = place[axis] - std::min(std::max(place[axis], low[axis]), high[axis]);
        sum += gap * gap;
      }
      return sum;
    }
  };

  PointTree() = default;
  PointTree(const std::vector<Place>& places, int threads);

  /// Sets the flags of the sites within a squared distance of `place`.
  void MarkAround(const Place& place, float squaredReach, std::vector<bool>& flags,
                  Index node = 0) const;

  /// The root comes first; there is none without sites.
  std::vector<Node> nodes;
  std::vector<Place> sites;
  /// By point; 0 for a missing one.
  std::vector<std::int32_t> siteOf;
};

} // namespace hillshade::clouds
