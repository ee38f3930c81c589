#pragma once

#include "Core/Occlusion/Horizons.h"
#include "Core/Occlusion/Shadows.h"
#include "Core/Tracing/RayScene.h"

namespace hillshade {

/// Shadows and horizons from a ray for each node, for surfaces that no raster resolves. A rank
/// keeps its own faces, and is sent the rays that cross them. The functions are those of Occlusion,
/// except that they return false only on a rank that was aborted.
class TracedSurface {
public:
  /// With `inverted`, heights count downward.
  TracedSurface(const std::vector<Occluder>& occluders, const MeshFrame& frame,
                const Ground& metric, bool inverted, const Communicator& communicator, int threads);

  bool IsInverted() const { return sign < 0; }

  bool Shadows(const Sunlight& sun, const std::vector<std::uint8_t*>& shadows,
               const Execution& execution) const;
  /// A radius counts the size of the faces at each node.
  bool Horizons(const HorizonSearch& search, const std::vector<HorizonMeans>& means,
                const Execution& execution) const;

private:
  /// A node that has a height.
  struct Node {
    Point3 place;
    double spacing;
    std::size_t occluder;
    Index id;
  };

  /// Gives `store` the answer of all ranks to each node's `queryOf`.
  template <class QueryOf, class Store>
  bool AskAll(const QueryOf& queryOf, const Store& store, const Execution& execution) const;
  bool FindSkyLight(const HorizonSearch& search, const std::vector<HorizonMeans>& means,
                    const Execution& execution) const;
  Sightline LineFrom(const Node& node, double azimuth, double exaggeration) const;

  Ground ground;
  double sign;
  Communicator ranks;
  std::vector<Index> sizes;
  std::vector<Node> nodes;
  std::vector<RaySceneBounds> boundsByRank;
  RaySceneBounds whole;
  std::optional<RayScene> scene;
};

} // namespace hillshade
