#pragma once

#include "Bridge/Data/Terrain.h"

namespace hillshade {

/// What makes the meshes of all blocks and ranks slope as one. Heights that were averaged from
/// cells are evened out at once. All ranks call it together; the parts must outlive the result.
MendSlopes JoinMeshes(const std::vector<Part>& parts, bool composite);

} // namespace hillshade
