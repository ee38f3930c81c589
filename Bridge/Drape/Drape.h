#pragma once

#include "Bridge/Data/Terrain.h"
#include "Core/Drape/Resample.h"

class vtkAlgorithm;

namespace hillshade {

/// The input port of a filter or a display that takes the drape.
constexpr int DrapePort = 1;

/// Whether `consumer` has a drape connected.
bool HasDrape(vtkAlgorithm* consumer);

/// Asks for all of the drape. Call it in RequestUpdateExtent after asking for the terrain: it
/// copies that request's ghost levels, since both inputs may come from one reader.
void RequestDrape(vtkAlgorithm* consumer);

/// An image or a second field, whole on every rank and matched to a terrain's coordinates.
class Drape {
public:
  /// `array` has no name for the active scalars. All ranks make it together, and throw together.
  Drape(vtkAlgorithm* consumer, const ArrayChoice& array, int component, const Terrain& terrain);

  const PixelFinder& Finder() const { return finder; }
  const std::string& ArrayName() const { return name; }

  /// Takes undeclared markers as missing from now on, and returns what it found.
  Extremes DetectNoData();

  /// The input's own array, if `values` are a view of all of it, unchanged and in order.
  vtkDataArray* ArrayBehind(const Field& values, Index count) const;

  /// At the nodes of one of the terrain's parts. The result may be a view of this drape.
  Resampled At(const Part& part, const Survey& survey, bool nearest) const;

  /// The error for a drape that misses the terrain.
  Error NoOverlap(const Survey& survey) const;

private:
  void Read(vtkAlgorithm* consumer, const ArrayChoice& array, int component);
  void MatchTo(const Terrain& terrain);

  std::optional<Block> piece;
  std::shared_ptr<void> joined;
  std::string name;
  PixelFinder finder;
};

} // namespace hillshade
