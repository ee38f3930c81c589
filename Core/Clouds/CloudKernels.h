#pragma once

#include "Core/Clouds/Density.h"
#include "Core/Clouds/Lamps.h"
#include "Core/Clouds/PointTree.h"

namespace hillshade::clouds {

/// The sites in a neighbourhood, counting the one at its centre and the one on its rim.
constexpr int NeighborCount = 16;

/// Memory that one search leaves for the next.
struct SearchScratch {
  std::vector<const PointTree::Node*> pending;
  std::vector<const PointTree::Node*> leaves;
};

/// Everything between the lamps and the pixels.
struct LightModel {
  float ambient = 0;
  Tint ambientTint{};
  float softness = 0;
  float falloff = 0;
  float specular = 0;
  float specularPower = 1;
  Point3 towardViewer = {0, 0, 1};
  /// Whether the normals are turned to face the viewer.
  bool twoSided = false;
};

/// Up to ChunkSize points. `normals` lies in a Buffer.
struct PointRun {
  const Place* places;
  const PackedNormal* normals;
  Index count;
};

/// Red, green and blue light per point of a run, in Buffers.
using Glow = std::array<float*, 3>;

/// The vector code for one instruction set.
struct CloudKernels {
  /// Finds the neighbourhoods of a few places close together in a tree that has sites, and unless
  /// `normals` is null the upward normals of their planes.
  void (*fitPlanes)(const PointTree&, const Place* places, Index count, SearchScratch&,
                    float* squaredReaches, PackedNormal* normals);
  /// The share of the lamp's light that reaches each site, in 255ths. A site blocks `crossSection`.
  void (*march)(const Density&, double crossSection, const Lamp&, const Place* sites,
                const PackedNormal* normals, Index count, std::uint8_t* passed);
  /// Raises `glow` to the lamp's light, times `passed` unless that is null.
  void (*addLamp)(const LightModel&, const Lamp&, const PointRun&, const float* passed,
                  const Glow&);
  /// Writes exactly the run's pixels.
  void (*blend)(const LightModel&, const PointRun&, const Glow&, const Rgba* colors, Rgba* pixels);
};

const CloudKernels& BestCloudKernels();

} // namespace hillshade::clouds
