#pragma once

#include "Bridge/Pipeline/HeightSource.h"

namespace hillshade {

/// Keeps a terrain with its heights generalised. All ranks use it together.
class Generalization {
public:
  /// The terrain to shade: `original` itself for 0 cells. It is always given the same original,
  /// which must outlive it. Null, on every rank, if the work was abandoned.
  const Terrain* Update(const Terrain& original, double cells, const Execution& execution);

  /// The rows to either side that generalised heights depend on, on a level of a source that has a
  /// lattice.
  static Index Reach(const HeightSource& source, double cells, int level = 0);

private:
  double scale = 0;
  std::unique_ptr<Terrain> generalized;
};

} // namespace hillshade
