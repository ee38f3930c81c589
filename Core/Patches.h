#pragma once

#include "Core/HeightBounds.h"
#include "Core/Tiles.h"

#include <map>

namespace hillshade {

/// The first and last node that are drawn along an axis; those outside are another rank's.
struct NodeRange {
  Index first = 0;
  Index last = 0;
};

/// A small lattice of vertices. At level L they are every 2^L-th node.
struct Patch {
  std::array<std::vector<Index>, 2> nodes;
  /// Row by row, in the grid's local coordinates.
  std::vector<float> heights;
  /// How far the grid strays from the patch's quads along each local axis.
  Point3 error{};
};

/// The geometry of a grid at every level of detail, made when first needed. Local coordinates are
/// distances along the two axes from the first node, and heights from the middle of their range,
/// so that single precision is enough however far the grid is from the origin.
class Patches {
public:
  /// `terrain` must outlive this.
  Patches(const Grid& terrain, const std::array<NodeRange, 2>& drawn, bool relief,
          const Execution& execution);

  bool IsRelief() const { return bounds.has_value(); }
  /// The quads along a side of a patch, as a power of two.
  int QuadBits() const { return quadBits; }
  /// The height at which the local height is 0.
  double Datum() const { return datum; }
  double Local(int axis, Index node) const { return AxisOf(axis)[node] - AxisOf(axis)[0]; }

  /// The level at which one patch covers the grid.
  int TopLevel() const;
  NodeRange NodesOf(const QuadKey& patch, int axis) const;
  /// In local coordinates; nothing if the patch has nothing to draw.
  std::optional<std::array<Interval, 3>> BoxOf(const QuadKey& patch) const;

  /// Valid until the next Trim.
  const Patch& Get(const QuadKey& key);
  void Trim();

private:
  const Axis& AxisOf(int axis) const { return axis == 0 ? grid.columns : grid.rows; }
  double HeightNear(Index i, Index j) const;
  double AxisError(int axis, const std::vector<Index>& nodes) const;
  double HeightError(const Patch& patch) const;

  const Grid& grid;
  std::array<NodeRange, 2> ranges;
  std::optional<HeightBounds> bounds;
  int quadBits;
  double datum = 0;
  std::map<QuadKey, Patch> made;
};

} // namespace hillshade
