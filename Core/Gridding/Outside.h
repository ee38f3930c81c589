#pragma once

#include "Core/Base/Types.h"

#include <vector>

namespace hillshade::lidar {

/// Flags the cells, row after row, that a square can reach from beyond the edges without touching a
/// surveyed cell. It extends `radius` cells from its middle one.
std::vector<std::uint8_t> OutsideOf(const std::vector<std::uint8_t>& surveyed, Index columns,
                                    Index rows, Index radius);

} // namespace hillshade::lidar
