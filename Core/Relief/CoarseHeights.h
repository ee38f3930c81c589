#pragma once

#include "Core/Occlusion/EvenHeights.h"
#include "Core/Relief/Octaves.h"

namespace hillshade {

/// Every few nodes of a whole dataset, for scales that are too large for a halo. All ranks hold all
/// of them.
class CoarseHeights {
public:
  /// `whole` is the lattice at full resolution, and `part` any of its ground.
  CoarseHeights(Grid whole, const EvenHeights& part);

  /// The samples of a lattice are 2 to this power nodes apart.
  static int BitsFor(const Grid& whole);

  /// Takes the samples that this rank's pieces hold. They may be of a coarser level.
  void Add(const EvenHeights& part);
  /// After the last Add. Collective.
  void Share(const Communicator& communicator);

  const Grid& Lattice() const { return lattice; }
  /// Of the heights above the middle of their range. Level 1 is that of BitsFor + 1 on the lattice.
  const Octaves& GetOctaves() const { return *octaves; }
  /// Where a fractional node of another lattice lies among the samples.
  double PlaceOf(const Grid& other, int axis, double node) const;

private:
  /// The node of the lattice that a sample is taken at.
  Index NodeOf(int axis, Index sample) const { return first[axis] + (sample << bits); }

  Grid lattice;
  Ground ground;
  Interval north;
  double middle;
  int bits;
  std::array<Index, 2> first{};
  FloatImage samples;
  std::optional<Octaves> octaves;
};

} // namespace hillshade
