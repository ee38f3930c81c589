#pragma once

#include "Core/Grid/Box.h"
#include "Core/Grid/Grid.h"
#include "Core/Ranks/Communicator.h"

#include <optional>

namespace hillshade {

/// The grids of all blocks and ranks as pieces of one lattice. Pieces may touch, overlap or lie
/// apart. Nodes are numbered as in the dataset's whole extent.
class Mosaic {
public:
  struct Piece {
    int rank = 0;
    Box nodes;
    /// Null on other ranks.
    const Grid* grid = nullptr;
  };

  /// Nothing unless the grids share a lattice. They must outlive the mosaic. Collective.
  static std::optional<Mosaic> Of(const std::vector<const Grid*>& mine, bool geographic,
                                  const Communicator& communicator);

  /// The same lattice in other pieces: this rank's `boxes`, with the heights of `grids`.
  /// Collective.
  Mosaic CutInto(const std::vector<Box>& boxes, const std::vector<const Grid*>& grids) const;

  const std::vector<Piece>& Pieces() const { return pieces; }
  /// This rank's pieces, in the order of its grids.
  Range Mine() const { return mine; }
  const Communicator& GetCommunicator() const { return communicator; }

  /// The whole lattice, without heights; its node 0 is the first of Bounds().
  const Grid& Lattice() const { return lattice; }
  const Box& Bounds() const { return bounds; }
  const Axis& AxisAlong(int axis) const { return axis == 0 ? lattice.columns : lattice.rows; }

  /// A piece's nodes and, if the lattice circles the globe, their copies 360 degrees to either
  /// side.
  std::vector<Box> ImagesOf(std::size_t piece) const;

  /// Where a piece abuts others without sharing nodes.
  struct Border {
    Gaps gaps{};
    /// This rank's pieces that touch it, if it has any gap. Each is an index into this rank's
    /// grids, and that grid's nodes counted from the first node of the piece.
    std::vector<std::pair<std::size_t, Box>> neighbors;
  };
  Border BorderOf(std::size_t piece) const;

  /// The columns of a piece's row that no earlier piece holds, in order, so that statistics count
  /// each node once. `row` and the columns count from the piece's first node.
  std::vector<Range> OwnRuns(std::size_t piece, Index row) const;

private:
  /// Gives this rank's pieces their grids, and finds which pieces touch.
  void Attach(const std::vector<const Grid*>& grids);

  std::vector<Piece> pieces;
  /// For each piece, those that overlap or touch it, itself included, ascending.
  std::vector<std::vector<std::size_t>> touching;
  Range mine;
  Communicator communicator;
  Grid lattice;
  Box bounds;
  /// The nodes in one turn of the globe; 0 for an axis that does not circle it.
  std::array<Index, 2> periods{};
};

} // namespace hillshade
