#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Grid/Box.h"
#include "Core/Occlusion/Occluder.h"

namespace hillshade {

/// All the ground of a dataset, sampled on a lattice small enough for every rank to hold. The
/// samples do not depend on how the dataset is cut.
class CoarseGround {
public:
  /// `nodes` are about those that the dataset has along x and y, and `heights` is its range.
  CoarseGround(const MapExtent& map, const Point2& nodes, const Interval& heights);

  /// Samples one piece; of a grid, only around the nodes `own`.
  void Add(const Occluder& piece, const Box& own, const MeshFrame& frame, bool geographic);
  /// Gives each rank the samples of all. Collective.
  void Pool(const Communicator& communicator);

  /// Its heights count from the lowest.
  const Grid& GetGrid() const { return grid; }
  double Relief() const { return range.Length(); }
  /// The dataset's cells along one of the lattice's.
  double Coarseness() const { return coarseness; }
  static double CoarsenessFor(const Point2& nodes);

private:
  void AddGrid(const Grid& piece, const Box& own);

  Interval range;
  double coarseness;
  Buffer<float> heights;
  Grid grid;
};

} // namespace hillshade
