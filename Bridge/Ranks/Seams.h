#pragma once

#include "Bridge/Data/Terrain.h"

namespace hillshade {

/// Returns a function that corrects the slopes where the meshes of blocks and ranks meet, so that
/// no seam shows. Heights that were averaged from cells are averaged across the seams right away.
/// Collective, as is the function; the parts must outlive it.
MendSlopes JoinMeshes(const std::vector<Part>& parts, bool composite);

} // namespace hillshade
