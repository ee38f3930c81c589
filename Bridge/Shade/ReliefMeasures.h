#pragma once

#include "Bridge/Shade/Measures.h"

namespace hillshade {

// Floats, as Core/Relief defines them. They need an even grid, or a mesh that is even enough to be
// drawn on one.

Measure MeasureLocalRelief(int radius);
Measure MeasureLocalDominance();
Measure MeasureTexture(double detail);
/// Three components.
Measure MeasureTopographicPosition();
/// Three arrays of bytes, each 255 (1 - exp(-1.2 |position|)).
Measure MeasurePositionAsColors(const std::vector<std::string>& channels);

/// Throws an Error that starts with `name` if the surface is graded or scattered.
void RequireEvenCells(const Occlusion& occlusion, const std::string& name);

/// The nodes of a terrain to each cell of its source: under 1 on a coarse level of a file.
double NodesPerCell(const Terrain& terrain);

/// The most nodes of a source's lattice in the length of a cell's longer side.
double MostStretch(const HeightSource& source);

} // namespace hillshade
