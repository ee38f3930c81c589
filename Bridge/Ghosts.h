#pragma once

#include "Bridge/Cells.h"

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

} // namespace hillshade
