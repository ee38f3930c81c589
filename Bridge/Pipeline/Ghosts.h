#pragma once

#include "Bridge/Data/Block.h"
#include "Core/Grid/Box.h"

class vtkInformation;

namespace hillshade {

/// One rank's share of a structured grid, cut as VTK cuts it.
struct Share {
  Share(const Box& whole, int piece, int pieces, int ghostLevels);
  /// The piece of `whole` that an output port is asked for.
  Share(const Box& whole, vtkInformation* port);

  /// Flags the points and cells of `data`, whose nodes are `held`, that are another piece's.
  /// VTK's own way of doing so takes longer than reading and shading them all.
  void MarkGhosts(vtkDataSet* data) const;

  Box owned;
  /// With the ghosts.
  Box held;
};

/// The nodes of a block's grid without the ghost cells around it; empty if it is all ghosts.
Box OwnedNodes(const Block& block);

/// The ghost levels that a display needs, beyond those for slopes, so that its tiles have the same
/// texels whether the grid is whole or in pieces.
int GhostLevelsForTiles(vtkAlgorithm* display);

} // namespace hillshade
