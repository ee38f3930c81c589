#pragma once

#include "Core/Occlusion/Occluder.h"

namespace hillshade {

/// Draws a surface from above into the row-major `heights` of a lattice; where faces overlap, the
/// higher one counts. x and y of `places`, and the `period` of x unless it is 0, are in cells.
void FillTriangles(const Occluder& form, const std::vector<Point3>& places, double period,
                   const Grid& grid, float* heights);

} // namespace hillshade
