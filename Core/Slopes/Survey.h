#pragma once

#include "Core/Slopes/Regions.h"
#include "Core/Slopes/SlopeSamples.h"

namespace hillshade {

/// What is decided once for a whole dataset, over all its blocks and ranks.
struct Survey {
  /// That of the first region.
  Ground ground;
  SlopeStatistics slopes;
  MeshFrame frame;
  /// The dataset's extent toward east and north.
  std::array<Interval, 2> map;
  /// What it was concluded from.
  Georeference declared;
  std::shared_ptr<const std::vector<SlopeSample>> samples;
  /// Whether the points' z was found to be in degrees, like their x and y.
  bool heightsInDegrees = false;
  /// Each region has its own ground.
  std::vector<Region> regions = {};
  std::vector<Ground> grounds = {};
};

using Differentiate = std::function<MeshSlopes(const Mesh&)>;
/// Corrects the slopes where this rank's meshes meet others. All ranks call it together.
using MendSlopes = std::function<void(const std::vector<MeshSlopes>&, const Differentiate&)>;

/// This rank's share of a dataset; no piece is empty.
struct Pieces {
  std::vector<const Grid*> grids;
  std::vector<const Mesh*> meshes;
  /// One for each grid, and then for each mesh.
  std::vector<Declaration> declared;
  /// May be empty.
  MendSlopes mend = {};
  /// The whole grid, if the grids of all ranks are only a window of it.
  const Grid* lattice = nullptr;
  int threads = 1;
};

/// DifferentiateMesh for each mesh, without seams between them. All ranks call this together.
std::vector<MeshSlopes> DifferentiatePieces(const Pieces& pieces, const MeshFrame& frame,
                                            const Ground& ground, Gradient gradient);

/// All ranks call this together, and reach the same result or throw the same Error.
/// `meshSlopes` receives the ground slopes of each mesh.
Survey SurveyTerrain(const Pieces& pieces, const GroundSettings& settings, const Gather& gather,
                     std::vector<MeshSlopes>& meshSlopes);

/// What the windows of a dataset are. A node that two parts hold counts once.
enum class Pooling { Layers, PartsOfOneGrid };

/// One survey from those of the windows; there must be at least one.
Survey PoolSurveys(const std::vector<Survey>& windows, Pooling pooling,
                   const GroundSettings& settings);

/// The sampled heights at `count` evenly spaced ranks; none if there are no samples.
std::vector<double> HeightQuantiles(const Survey& survey, int count);

} // namespace hillshade
