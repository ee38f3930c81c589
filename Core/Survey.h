#pragma once

#include "Core/Mesh.h"
#include "Core/SlopeSamples.h"

#include <algorithm>

namespace hillshade {

/// What is decided once for a whole dataset, over all its blocks and ranks.
struct Survey {
  Ground ground;
  SlopeStatistics slopes;
  MeshFrame frame;
  /// The dataset's extent toward east and north.
  std::array<Interval, 2> map;
  /// What it was concluded from.
  Georeference declared;
  std::shared_ptr<const std::vector<SlopeSample>> samples;
};

/// Returns every rank's values, joined in rank order.
using Gather = std::function<std::vector<double>(const std::vector<double>&)>;

/// This rank's share of a dataset; no piece is empty.
struct Pieces {
  std::vector<const Grid*> grids;
  std::vector<const Mesh*> meshes;
  Georeference declared;
};

/// All ranks call this together, and reach the same result or throw the same Error.
/// `meshSlopes` receives the ground slopes of each mesh.
Survey SurveyTerrain(const Pieces& pieces, const GroundSettings& settings, const Gather& gather,
                     std::vector<MeshSlopes>& meshSlopes);

/// The same for one grid, of which `samples` were taken a strip at a time.
Survey SurveySamples(const Grid& lattice, std::vector<SlopeSample> samples,
                     const Georeference& declared, const GroundSettings& settings);

/// One survey for several layers of a cube; there must be at least one.
Survey PoolSurveys(const std::vector<Survey>& layers, const GroundSettings& settings);

/// The sampled heights at `count` evenly spaced ranks; none if there are no samples.
std::vector<double> HeightQuantiles(const Survey& survey, int count);

/// Gathers records made of numbers.
template <class Record>
std::vector<Record> GatherRecords(const std::vector<Record>& mine, const Gather& gather) {
  static_assert(std::is_trivially_copyable_v<Record> && sizeof(Record) % sizeof(double) == 0);
  constexpr std::size_t doubles = sizeof(Record) / sizeof(double);
  std::vector<double> flat(mine.size() * doubles);
  std::copy_n(reinterpret_cast<const char*>(mine.data()), flat.size() * sizeof(double),
              reinterpret_cast<char*>(flat.data()));
  flat = gather(flat);
  std::vector<Record> all(flat.size() / doubles);
  std::copy_n(reinterpret_cast<const char*>(flat.data()), flat.size() * sizeof(double),
              reinterpret_cast<char*>(all.data()));
  return all;
}

} // namespace hillshade
