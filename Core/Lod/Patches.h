#pragma once

#include "Core/Lod/Closure.h"
#include "Core/Lod/HeightBounds.h"
#include "Core/Lod/Tile.h"

#include <map>

namespace hillshade {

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
///
/// Nodes here are those of the subdivided grid: the grid's own are the multiples of Cell().
class Patches {
public:
  /// `terrain` and the lattice must outlive this. Without `relief`, the grid is flat.
  Patches(const Grid& terrain, const PieceInWhole& place, std::optional<HeightBounds> relief,
          const Subdivision& parts = {});
  virtual ~Patches() = default;

  void CloseOnGlobe(const Ground& ground) { inWhole = ClosedOnGlobe(inWhole, ground); }

  /// The local height at which side walls end, if there are any.
  std::optional<double> base;

  bool IsRelief() const { return isRelief; }
  /// If not, two patches may differ on the height of a node that they share.
  bool HasExactHeights() const { return !isRelief || bounds; }
  const Subdivision& GetSubdivision() const { return subdivision; }
  Index Cell() const { return Index{1} << subdivision.bits; }
  /// As a fractional node of the grid.
  double PlaceOf(Index node) const {
    return static_cast<double>(node) / static_cast<double>(Cell());
  }
  /// The quads along a side of a patch, as a power of two.
  int QuadBits() const { return quadBits; }
  /// The height at which the local height is 0.
  double Datum() const { return datum; }
  double Local(int axis, Index node) const { return inWhole.Local(axis, PlaceOf(node)); }
  Range Drawn(int axis) const { return Subdivided(inWhole.drawn[axis]); }

  /// The level at which one patch covers the grid.
  int TopLevel() const;
  /// In the whole, or only those that this piece draws.
  Range NodesOf(const QuadKey& patch, int axis, bool drawnOnly) const;
  /// In local coordinates; nothing if the patch has nothing to draw in this piece.
  std::optional<std::array<Interval, 3>> BoxOf(const QuadKey& patch, bool drawnOnly) const;
  /// Of a patch's vertices, if they are dense enough to bound the ground, which the squares of
  /// HeightBounds do only loosely for patches that are much smaller.
  std::optional<Interval> TightHeightsOf(const QuadKey& patch);

  /// Whether this column (axis 0) or row is an edge in Relief that another piece draws up to.
  bool IsSeam(int axis, Index node) const;
  /// Whether there is a gap on that side, -1 or 1, of this column or row.
  bool HasGap(int axis, Index node, int side) const;
  /// Whether a side wall stands under this column or row, and faces that side.
  bool HasWall(int axis, Index node, int side) const {
    return base && node == (side < 0 ? 0 : Whole(axis).Last()) && !HasGap(axis, node, side);
  }
  /// Whether the two ends of this axis meet around the globe.
  bool Wraps(int axis) const { return inWhole.beyond[axis][0] == Beyond::OwnEnd; }
  /// A patch's box, widened by the halves of any gaps beside it.
  std::array<Interval, 3> WithGaps(const QuadKey& patch, std::array<Interval, 3> box) const;

  /// In local coordinates.
  float HeightAt(Index i, Index j) const;
  /// In local coordinates: a node, or the middle of the gap on the given `sides` of it.
  Point3 PointAt(const std::array<Index, 2>& node, const std::array<int, 2>& sides) const;

  /// Valid until the next Trim.
  const Patch& Get(const QuadKey& key);
  void Trim();
  /// For when the heights have changed.
  void Forget() { made.clear(); }

protected:
  /// For Relief of a whole grid whose heights a subclass knows, and only as well as a patch's level
  /// needs them. It overrides the next two.
  Patches(const PieceInWhole& place, double middleHeight, const Subdivision& parts = {});

  /// Bounds the ground of a patch; empty if it has none.
  virtual Interval HeightsOf(const QuadKey& patch) const;
  /// Gives a patch that has its nodes their heights, and its error in height.
  virtual void Lift(const QuadKey& key, Patch& patch) const;
  /// `groundAt` gives a node's local height.
  static double HeightError(const Patch& patch,
                            const std::function<double(Index, Index)>& groundAt);

private:
  Range Subdivided(const Range& nodes) const {
    return {nodes.begin * Cell(), nodes.Last() * Cell() + 1};
  }
  Range Whole(int axis) const { return Subdivided({0, inWhole.AxisOf(axis).Size()}); }
  /// In the piece's own nodes.
  double PlaceInPiece(int axis, Index node) const {
    return PlaceOf(node - inWhole.first[axis] * Cell());
  }
  template <class ValueAt>
  double Linear(Index i, Index j, const ValueAt& valueAt) const;
  double GroundAt(Index i, Index j) const;
  Index NodeAcross(int axis, Index node, int side) const;
  bool Draws(const QuadKey& patch, int axis) const;
  double HeightNear(Index i, Index j) const;
  double AxisError(int axis, const std::vector<Index>& nodes) const;

  const Grid& grid;
  PieceInWhole inWhole;
  std::optional<HeightBounds> bounds;
  bool isRelief = bounds.has_value();
  Subdivision subdivision;
  int quadBits;
  double datum = 0;
  std::map<QuadKey, Patch> made;
};

} // namespace hillshade
