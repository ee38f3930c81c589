#pragma once

#include "Core/Mesh/Mesh.h"

namespace hillshade::clouds {

/// The numbers of some points.
struct IdRun {
  std::uint32_t* ids;
  Index count;
};

/// Fills `ids`, which has room for all, with the points of `cloud` that are neither missing nor
/// ghosts. Returns them as columns of space, each few enough to be sorted within a cache.
std::vector<IdRun> SortIntoColumns(const Mesh& cloud, double unitOfZ, int threads,
                                   std::uint32_t* ids);

} // namespace hillshade::clouds
