#pragma once

#include "Bridge/Data/Terrain.h"
#include "Core/Color/TextureMap.h"

namespace hillshade {

/// The texture coordinates of a terrain, which must outlive this.
class Textures {
public:
  /// `times` has the time steps that share a range of heights, if any. All ranks call this
  /// together.
  Textures(const Terrain& source, const TextureMap& wanted, HeightSource* times);

  /// Writes S and T for each node of one of the terrain's parts. Returns false if abandoned.
  bool Fill(const Part& part, float* pairs, const Execution& execution) const;

  /// The words for the panel on what was automatic.
  std::string Describe() const;

private:
  void ChooseDatum(const Point2& radii);
  void MeasureFromDatum();
  const MeshSlopes& SlopesOf(const Part& part) const;
  Field HeightsOf(const Part& part) const;
  Interval HeightRange(HeightSource* times) const;

  const Terrain& terrain;
  /// Its heights are values as they are stored, so they are negated for depths.
  TextureMap map;
  double upward;
  /// For a globe whose points hold its heights.
  std::optional<Ellipsoid> datum;
  /// By position, where the datum is not the one that the terrain was surveyed on.
  std::map<std::size_t, MeshSlopes> remeasured;
};

} // namespace hillshade
