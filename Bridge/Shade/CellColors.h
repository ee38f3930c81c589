#pragma once

#include "Bridge/Data/Terrain.h"

namespace hillshade {

// A cell field is drawn from two sets of colours: each cell's own, shaded, and the shading alone at
// the nodes. The second varies the first's brightness across the cell, so no two cells are blended.

/// The array that holds the second.
constexpr const char* LightArray = "hillshade_light";

/// The plain colour that shows the shading alone.
Paint PaintOfLight(const Terrain& terrain, const Part& part, const Light& light);

/// Shades that at each node of a mesh. Returns false if abandoned.
bool BakeLight(const Terrain& terrain, const Part& part, const Light& light, Rgba* nodes,
               const Execution& execution);

/// Gives each cell of a mesh the mean of its colour as shaded at its corners. `paint.values` are
/// those of the cells. A cell that is no face or lacks a corner is transparent. Returns false if
/// abandoned.
bool BakeCells(const Terrain& terrain, const Part& part, const Paint& paint, const Light& light,
               Rgba* cells, const Execution& execution);

/// Channel by channel; transparent if there are none.
Rgba MeanOfCorners(const Rgba* colors, Index count);

/// The colours of `count` values, unshaded.
std::vector<Rgba> PlainColors(const Paint& paint, Index count);

/// `color`, which has the light `mean`, under the light `here`. The hue stays.
Rgba Relit(Rgba color, float mean, Rgba here);

} // namespace hillshade
