#pragma once

#include "Bridge/Data/Block.h"

namespace hillshade {

/// What to multiply the x, y and z of a cloud by to have one unit: the metres in each at its middle
/// if it is in longitude and latitude, else 1 but for heights in another unit than x and y. All
/// ranks call it together.
Point3 CloudScaleOf(const std::vector<Block>& blocks, const std::vector<Mesh>& clouds);

/// A cloud with its points times `scale`, which go into `memory` if they differ.
Mesh Rescaled(Mesh cloud, const Point3& scale, std::vector<Point3>& memory);

} // namespace hillshade
