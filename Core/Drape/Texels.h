#pragma once

#include "Core/Drape/Resample.h"

// From a terrain's nodes to the texels of a tile, which is a grid on the same axes.

namespace hillshade {

inline const Axis& AxisOf(const Grid& grid, int axis) {
  return axis == 0 ? grid.columns : grid.rows;
}

/// One of the light's masks at the texels, and the values at the nodes that it was made from.
struct TexelMask {
  std::vector<std::uint8_t> atNodes;
  Buffer<std::uint8_t> atTexels;
};

/// Interpolates a byte per node of the terrain linearly to the texels, unless `mask` has those
/// already. The bytes in holes are not used.
const std::uint8_t* MaskAtTexels(const std::uint8_t* bytes, const Grid& terrain, const Grid& tile,
                                 TexelMask& mask);

/// For the slopes of the texels, which floats keep more of above a datum nearby.
OwnedField HeightsAtTexels(const Grid& terrain, const Grid& tile);

/// For a drape that has its values at the nodes.
OwnedField DrapeAtTexels(const Field& values, const Grid& terrain, const Grid& tile,
                         const FineDrape& drape);

/// For the terrain's own colours, which are missing only where all the nodes around are.
OwnedField GroundAtTexels(const Field& values, const Grid& terrain, const Grid& tile, bool nearest);

} // namespace hillshade
