#pragma once

#include "Bridge/Drape/DrapeInput.h"
#include "Core/Drape/Resample.h"

namespace hillshade {

/// Where a drape is sampled: at the terrain's nodes, or also for each tile of a display.
enum class DrapeSampling { AtNodes, PerTile };

/// An image or a second field, matched to a terrain's coordinates. It is whole on every rank, or
/// read from its file by pages. Once made, it needs no pipeline, and any thread may sample it.
class Drape {
public:
  /// `file` is LevelsOfDrape. `array` has no name for the active scalars. All ranks make it
  /// together, and throw together.
  Drape(vtkAlgorithm* consumer, const std::shared_ptr<LevelReader>& file, const ArrayChoice& array,
        int component, const Terrain& terrain, DrapeSampling sampling);

  /// At full resolution, for the terrain's first region.
  const PixelFinder& Finder() const { return finders.front(); }
  const std::string& ArrayName() const { return name; }
  /// For a terrain in strips: whether any of it may lie over any of them.
  bool MayOverlap() const { return !overTerrain.Empty(); }

  /// Takes undeclared markers as missing from now on, and returns what it found. Collective.
  Extremes DetectNoData();
  /// Of the pixels at the level that At samples; of a large image, only those over the terrain.
  /// Collective.
  Extremes ExtremesOfPixels() const;
  void SetThreshold(std::optional<double> threshold);

  /// The input's own array, if `values` are a view of all of it, unchanged and in order.
  vtkDataArray* ArrayBehind(const Field& values, Index count) const;

  /// At the nodes of one of the terrain's parts. The result may be a view of this drape. For a
  /// display, a large image is sampled only as finely as an overview of the terrain needs.
  Resampled At(const Part& part, const Survey& survey, bool nearest) const;

  /// The error for a drape that misses the terrain.
  Error NoOverlap(const Survey& survey) const;

private:
  PixelFinder Read(vtkAlgorithm* consumer, const std::shared_ptr<LevelReader>& file,
                   const ArrayChoice& array, int component);
  PixelFinder MatchedTo(PixelFinder finder, const Terrain& terrain, std::size_t region) const;
  /// The pixels of `level` that are over the terrain.
  Box PixelsOver(const Survey& survey) const;
  void ChooseLevel(const Terrain& terrain, DrapeSampling sampling);

  std::optional<Block> piece;
  std::shared_ptr<void> joined;
  std::string name;
  /// One for each of the terrain's regions, which may differ in their CRS. They share the pixels.
  std::vector<PixelFinder> finders;
  /// The level that At samples, and the pixels of that level that are over the terrain.
  int level = 0;
  Box overTerrain;
};

} // namespace hillshade
