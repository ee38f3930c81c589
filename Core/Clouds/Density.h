#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Clouds/Neighborhoods.h"

namespace hillshade::clouds {

/// The sites of the whole cloud, each shared among the eight cubic voxels around it. Every rank has
/// the same volume. Lengths are in radii of the cloud.
struct Density {
  Density(const Neighborhoods& cloud, const BoundingSphere& sphere,
          const Communicator& communicator);

  double voxelSide = 0;
  /// The lowest corner.
  Point3 origin{};
  std::array<Index, 3> size{};
  /// Sites per voxel. An empty voxel has minus the number of king's moves to one that is not.
  Buffer<float> voxels;
  /// The area that a site blocks, unless the user gives one.
  double crossSection = 0;

  Index VoxelCount() const { return size[0] * size[1] * size[2]; }
};

} // namespace hillshade::clouds
