#pragma once

#include "Core/Clouds/BoundingSphere.h"

namespace hillshade::clouds {

/// What the nearest neighbours in the whole cloud say about this rank's points. Points that
/// coincide count as one site. No number here depends on how the cloud is shared out.
struct Neighborhoods {
  Neighborhoods(const std::vector<Place>& places, const BoundingSphere& sphere,
                const Communicator& communicator, int threads);

  /// This rank's part of the whole cloud's sites, each of which is on exactly one rank.
  const std::vector<Place>& Share() const { return alone ? sites : region; }

  /// As in PointTree.
  std::vector<Place> sites;
  std::vector<std::int32_t> siteOf;
  /// By site. They point up, or on a wall to its open side.
  std::vector<PackedNormal> normals;
  /// The typical radius of a neighbourhood.
  double reach = 0;
  /// On all ranks.
  Index siteCount = 0;

private:
  bool alone;
  std::vector<Place> region;
};

} // namespace hillshade::clouds
