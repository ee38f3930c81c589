#pragma once

#include "Bridge/Data/Block.h"
#include "Core/Lod/Patches.h"

class vtkInformation;

namespace hillshade {

/// One piece of an extent, cut as VTK cuts it.
struct Share {
  Share(const Extent& whole, int piece, int pieces, int ghostLevels);
  /// The piece of `whole` that an output port is asked for.
  Share(const Extent& whole, vtkInformation* port);

  /// Flags the points and cells of `data`, which has the extent `held`, that are another piece's.
  /// VTK's own way of doing so takes longer than reading and shading them all.
  void MarkGhosts(vtkDataSet* data) const;

  Extent owned{};
  /// With the ghosts.
  Extent held{};
};

/// The nodes of a grid without the ghost cells around it; reversed ranges if it is all ghosts.
std::array<NodeRange, 2> OwnedNodes(const Block& block);

/// Up to this level, the tiles of a grid with `nodes` along its longer side have the same texels
/// whether it is whole or in pieces.
int CoarsestMatchedLevel(Index nodes);

/// The ghost levels that a display needs for that, beyond those for slopes.
int GhostLevelsForTiles(vtkAlgorithm* display);

} // namespace hillshade
