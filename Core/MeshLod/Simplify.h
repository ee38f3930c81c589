#pragma once

#include "Core/MeshLod/Chart.h"

namespace hillshade {

/// What a coarse shape has to keep, beside its look when opaque.
struct ShapeNeeds {
  /// Its heights, also where it is level or drawn flat.
  bool heights = false;
  /// That no triangle overlaps another. This takes about ten times as long.
  bool singleLayer = false;
};

/// Few triangles, on points of the patch, that are within about a texel of its faces. The rim stays
/// as it is, so patches fit together at any levels and holes keep their outlines. Nothing if the
/// patch is mostly rim, or too steep for its chart.
std::optional<MeshPatch> Simplify(const MeshPatch& patch, const Chart& chart,
                                  const ShapeNeeds& needs);

} // namespace hillshade
