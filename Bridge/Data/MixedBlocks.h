#pragma once

#include "Bridge/Data/Terrain.h"

namespace hillshade {

/// Turns the grids into meshes if they are blocks of cells that touch and differ in spacing, as in
/// AMR. Such blocks share no lattice, but as meshes they can be joined. Large sets stay grids,
/// which take far less memory. Collective.
void MeshMixedBlocks(std::vector<Part>& parts);

/// Whether the grids are such blocks, so that each is to be drawn to the edges of its cells.
/// Collective.
bool HasMixedGrids(const std::vector<Part>& parts);

} // namespace hillshade
