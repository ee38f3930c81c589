#pragma once

#include "Bridge/Data/Terrain.h"

namespace hillshade {

/// Turns the grids into meshes if they are blocks of cells that touch and differ in spacing, as in
/// AMR. Such blocks share no lattice, but as meshes they can be joined. Collective.
void MeshMixedBlocks(std::vector<Part>& parts);

} // namespace hillshade
