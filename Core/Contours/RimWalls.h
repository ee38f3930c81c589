#pragma once

#include "Core/Contours/HeightTile.h"
#include "Core/Lod/DrawList.h"

namespace hillshade {

/// Hangs walls from a batch's own triangles, where they pass from ground into a hole, down to the
/// local height `base`. `shadeOf` takes the way that a wall faces, in columns and rows.
void AddRimWalls(DrawList& list, DrawList::Batch& batch, const HeightTile& heights, float base,
                 const std::function<double(const Point2&)>& shadeOf);

} // namespace hillshade
