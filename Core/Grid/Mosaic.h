#pragma once

#include "Core/Grid/Grid.h"
#include "Core/Grid/Rect.h"
#include "Core/Ranks/Communicator.h"

#include <optional>

namespace hillshade {

/// The grids of all blocks and ranks as pieces of one lattice. Pieces may touch, overlap or lie
/// apart. Nodes are numbered as in the dataset's whole extent.
class Mosaic {
public:
  struct Piece {
    int rank = 0;
    Rect nodes;
    /// Null on other ranks.
    const Grid* grid = nullptr;
  };

  /// Nothing unless the grids share a lattice. They must outlive the mosaic. All ranks call this
  /// together, and so the other functions that say so.
  static std::optional<Mosaic> Of(const std::vector<const Grid*>& mine, bool geographic,
                                  const Communicator& communicator);

  const std::vector<Piece>& Pieces() const { return pieces; }
  /// This rank's pieces, in the order of its grids.
  Range Mine() const { return mine; }
  const Communicator& GetCommunicator() const { return communicator; }

  /// The whole lattice, without heights; its node 0 is the first of Bounds().
  const Grid& Lattice() const { return lattice; }
  const Rect& Bounds() const { return bounds; }
  const Axis& AxisAlong(int axis) const { return axis == 0 ? lattice.columns : lattice.rows; }

  /// Where a piece's nodes appear: in their place, then a turn of the globe to either side.
  std::vector<Rect> ImagesOf(std::size_t piece) const;

  /// Where a piece abuts others without sharing nodes.
  struct Border {
    Gaps gaps{};
    /// If there is a gap, this rank's pieces around it: their places among Mine(), and their nodes,
    /// counted from the piece's first.
    std::vector<std::pair<std::size_t, Rect>> neighbors;
  };
  Border BorderOf(std::size_t piece) const;

  /// Carries a message between each pair of pieces that `linked` names. Each function takes the
  /// sender and the receiver, and is called only where one of them is this rank's. Together.
  void
  Exchange(const std::function<bool(std::size_t, std::size_t)>& linked,
           const std::function<std::vector<double>(std::size_t, std::size_t)>& write,
           const std::function<void(std::size_t, std::size_t, std::vector<double>)>& read) const;

  /// The runs of a piece's row that no earlier piece holds, so that each node counts once. They are
  /// in order, and like the row they count from the piece's first node.
  std::vector<Range> OwnRuns(std::size_t piece, Index row) const;

private:
  std::vector<Piece> pieces;
  Range mine;
  Communicator communicator;
  Grid lattice;
  Rect bounds;
  /// The nodes in one turn of the globe; 0 for an axis that does not circle it.
  std::array<Index, 2> periods{};
};

} // namespace hillshade
