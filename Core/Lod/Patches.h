#pragma once

#include "Core/Lod/HeightBounds.h"
#include "Core/Lod/Tiles.h"

#include <map>

namespace hillshade {

/// The first and last node that are drawn along an axis; those outside are another rank's.
struct NodeRange {
  Index first = 0;
  Index last = 0;
};

inline std::array<NodeRange, 2> NodeRangesOf(const Box& box) {
  return {{{box.columns.begin, box.columns.Last()}, {box.rows.begin, box.rows.Last()}}};
}

/// Where a grid lies in the whole that it is a piece of. Nodes are numbered as in the whole, so
/// that every piece chooses the tiles and patches that the whole would.
struct PieceInWhole {
  /// Its heights are not used.
  const Grid* lattice = nullptr;
  /// The number of the piece's first node.
  std::array<Index, 2> first{};
  std::array<NodeRange, 2> drawn;
  /// The piece draws its half of each, which needs nothing of the other piece but heights.
  Gaps gaps{};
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
  /// `terrain` and the lattice must outlive this. Without `relief`, the grid is flat.
  Patches(const Grid& terrain, const PieceInWhole& place, std::optional<HeightBounds> relief);

  bool IsRelief() const { return bounds.has_value(); }
  /// The quads along a side of a patch, as a power of two.
  int QuadBits() const { return quadBits; }
  /// The height at which the local height is 0.
  double Datum() const { return datum; }
  double Local(int axis, Index node) const { return AxisOf(axis)[node] - AxisOf(axis)[0]; }

  /// The level at which one patch covers the grid.
  int TopLevel() const;
  /// In the whole, or only those that this piece draws.
  NodeRange NodesOf(const QuadKey& patch, int axis, bool drawnOnly) const;
  /// In local coordinates; nothing if the patch has nothing to draw in this piece.
  std::optional<std::array<Interval, 3>> BoxOf(const QuadKey& patch, bool drawnOnly) const;

  /// Whether the ground of another piece must be met along this column (axis 0) or row.
  bool IsSeam(int axis, Index node) const;
  /// Whether there is a gap on that side, -1 or 1, of this column or row.
  bool HasGap(int axis, Index node, int side) const;
  /// A patch's box, widened by the halves of any gaps beside it.
  std::array<Interval, 3> WithGaps(const QuadKey& patch, std::array<Interval, 3> box) const;

  /// In local coordinates.
  float HeightAt(Index i, Index j) const;
  /// In local coordinates: a node, or the middle of the gap on the given `sides` of it.
  Point3 PointAt(const std::array<Index, 2>& node, const std::array<int, 2>& sides) const;

  /// Valid until the next Trim.
  const Patch& Get(const QuadKey& key);
  void Trim();

private:
  const Axis& AxisOf(int axis) const {
    return axis == 0 ? inWhole.lattice->columns : inWhole.lattice->rows;
  }
  bool Draws(const QuadKey& patch, int axis) const;
  double HeightNear(Index i, Index j) const;
  double AxisError(int axis, const std::vector<Index>& nodes) const;
  double HeightError(const Patch& patch) const;

  const Grid& grid;
  PieceInWhole inWhole;
  std::optional<HeightBounds> bounds;
  int quadBits;
  double datum = 0;
  std::map<QuadKey, Patch> made;
};

} // namespace hillshade
