#pragma once

#include "Bridge/Data/Terrain.h"
#include "Bridge/Drape/Reprojection.h"
#include "Bridge/Pipeline/Upstream.h"
#include "Core/Placing/Heights.h"
#include "Core/Placing/Paths.h"

namespace hillshade {

class LevelSource;

/// What is known of a terrain's map, alike on all ranks.
struct TerrainMap {
  Ground ground;
  Crs crs;
  MapWindow window;
  /// The z at which its display draws a height of 0.
  double level = 0;
  bool hasOwnShape = false;
  /// -1 if its array holds depths.
  double sign = 1;
  /// Of its heights; empty if it is not known.
  std::string unit;
  std::string array;

  /// Throws unless the terrain is one horizontal map. All ranks call it together.
  static TerrainMap Of(const Terrain& terrain);
};

/// The heights at any places of the terrain on one input of an algorithm, wherever they are: in
/// memory, on another rank, or in a file too large to hold. All ranks use it together.
class GroundSampler {
public:
  GroundSampler(vtkAlgorithm* algorithm, int inputPort) : owner(algorithm), port(inputPort) {}

  /// Before the input updates: asks for all of it, or for the overview of a large file.
  void Request();
  /// Prepares the updated input, unless it is prepared already.
  void Prepare(InputSelection selection);

  const TerrainMap& Map() const { return map; }
  std::string Describe() const { return terrain->Describe(); }

  /// Upward, in the terrain's unit; NaN off the terrain. A large file is read at the level that
  /// suits places `cellsApart` from each other.
  std::vector<double> HeightsAt(const std::vector<Point2>& places, double cellsApart = 1) const;

private:
  void SampleOwn(const std::vector<Point2>& places, double* heights) const;
  void SampleRanks(const std::vector<Point2>& places, double* heights) const;
  void SampleLevel(int level, const std::vector<Point2>& places, double* heights) const;
  void PrepareParts();

  vtkAlgorithm* owner;
  int port;
  /// Each rank then reads what it needs of the file by itself.
  bool isLarge = false;
  std::shared_ptr<const ReaderNotes> notes;
  std::shared_ptr<LevelSource> levels;
  /// For a large file, its overview.
  std::shared_ptr<const Terrain> terrain;
  std::vector<MapMesh> meshes;
  /// What each rank's parts cover.
  std::vector<MapWindow> shares;
  TerrainMap map;
};

/// Such as "x 1 to 2, y 41 to 43".
std::string DescribeExtent(const MapExtent& extent);

} // namespace hillshade
