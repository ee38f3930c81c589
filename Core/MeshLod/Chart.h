#pragma once

#include "Core/MeshLod/MeshPatch.h"

namespace hillshade {

/// Lays a patch on a texture, as seen from straight above, or on a globe from the centre.
struct Chart {
  using Spot = std::array<float, 2>;

  /// Nothing if the patch reaches too far around a globe, or would need too large a texture.
  static std::optional<Chart> Of(const MeshPatch& patch, const MeshFrame& frame, double texel);

  /// Where each point lies, in texels.
  std::vector<Spot> SpotsOf(const MeshPatch& patch) const;

  /// A place p lies at (u / w, v / w), where u, v and w are `rows` times p, plus `shifts`.
  std::array<Vector3, 3> rows;
  Point3 shifts{};
  std::array<int, 2> size{};
  /// The length of a texel's side.
  double texel = 1;
};

/// The colours of a patch on its chart, row by row and multiplied by their opacity. A texel is the
/// mean of all in it that is of one class. Empty if faces overlap there, as under an overhang.
std::vector<Rgba> PaintChart(const MeshPatch& patch, const Chart& chart);

} // namespace hillshade
