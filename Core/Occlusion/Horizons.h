#pragma once

#include "Core/Occlusion/EvenHeights.h"

namespace hillshade {

struct HorizonSearch {
  int directions = 16;
  /// In cells; 0 is unlimited.
  double radius = 10;
  double exaggeration = 1;
  /// Ground nearer than this many cells is left out of a search within a radius on a lattice.
  double nearest = 0;
  /// Allows errors of 0.0004 and 0.04 degrees, for means that become bytes.
  bool rough = false;

  double AzimuthOf(int direction) const { return 360.0 * direction / directions; }
  /// Of each direction in a mean.
  float Share() const { return 1 / static_cast<float>(directions); }
};

inline HorizonSearch SkySearchOf(const LightSettings& light) {
  return {HorizonSearch().directions, light.skyRadius, light.verticalExaggeration};
}

/// The rows of a lattice that a node's search reads, counted from its own.
Range RowsInSight(const Grid& lattice, const HorizonSearch& search);

/// A value per node, NaN where missing. Any may be null.
struct HorizonMeans {
  /// The mean of 1 - sin max(h, 0), where h is the horizon's angle.
  float* skyView = nullptr;
  /// 90 - mean h, in degrees.
  float* openness = nullptr;
  /// The cosine-weighted share of the sky that each node's own plane sees. It needs a short radius,
  /// and comes without the other two.
  float* skyLight = nullptr;

  static constexpr std::array<float * HorizonMeans::*, 3> All() {
    return {&HorizonMeans::skyView, &HorizonMeans::openness, &HorizonMeans::skyLight};
  }
  HorizonMeans From(Index node) const;
  /// Gives `count` nodes the sky view and the openness of level ground, or NaN like their heights.
  void Open(const float* heights, Index count) const;
};

using WantedMeans = std::vector<float * HorizonMeans::*>;
/// Those that are not null, which must be the same in all pieces.
WantedMeans WantedIn(const std::vector<HorizonMeans>& pieces);

/// Takes the wanted means at `count` consecutive nodes of one of this rank's pieces. They may be
/// read in whole vectors. Several threads call it at once.
using StoreMeans =
    std::function<void(std::size_t piece, Index node, const HorizonMeans& run, Index count)>;

/// Fills the means of each of this rank's pieces. All ranks call this together; it returns false on
/// one that abandoned the work.
bool FindHorizons(EvenHeights& relief, const HorizonSearch& search,
                  const std::vector<HorizonMeans>& means, const Execution& execution);

} // namespace hillshade
