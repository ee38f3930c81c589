#pragma once

#include "Bridge/Drape/Drape.h"

#include <map>

namespace hillshade {

/// A terrain on a finer lattice than its input's, or none if the input's is fine enough.
struct FinerTerrain {
  std::shared_ptr<const Terrain> terrain;
  /// How many of the drape's pixels along a side share a node.
  int thinning = 1;
};
using Refiner = std::function<FinerTerrain(const Terrain&, const PixelFinder&)>;

/// Values to colour a terrain by that are not among its arrays: its slopes, or a drape.
class DerivedField {
public:
  /// All that decides one, beside the terrain.
  struct Choice {
    bool slopes = false;
    vtkMTimeType drapeTime = 0;
    ArrayChoice array;
    int component = -1;
    bool categorical = false;

    bool operator==(const Choice& other) const;
  };

  /// `refine` may be empty. All ranks make it together, and throw together.
  DerivedField(vtkAlgorithm* consumer, std::shared_ptr<const Terrain> terrain, Choice wanted,
               const Refiner& refine);

  bool Matches(const std::shared_ptr<const Terrain>& terrain, const Choice& wanted) const {
    return terrain == base && wanted == choice;
  }

  /// The terrain that the values are for: the one that it was made from, or a finer one.
  const std::shared_ptr<const Terrain>& Drawn() const {
    return finer.terrain ? finer.terrain : base;
  }
  const std::shared_ptr<const Terrain>& Base() const { return base; }
  int Thinning() const { return finer.thinning; }

  bool IsSlope() const { return choice.slopes; }
  /// Unlike that of any array of the terrain; empty for an image's colours.
  const std::string& Name() const { return name; }
  /// What shows where a drape has no data.
  Rgba Backdrop() const { return choice.slopes ? 0 : PackRgba(208, 208, 208); }

  const Field& ValuesOf(const Part& part) const { return values.at(part.position).field; }
  /// The same for a filter's output; null for colours.
  vtkDataArray* ArrayOf(const Part& part) const;
  /// On this rank.
  Interval Range() const;

private:
  void FindSlopes();
  void SampleDrape(vtkAlgorithm* consumer, const Refiner& refine);
  std::string UnusedName(std::string wanted, const std::string& prefix) const;

  std::shared_ptr<const Terrain> base;
  Choice choice;
  FinerTerrain finer;
  std::string name;
  /// Kept only while the values are views of it.
  std::optional<Drape> drape;
  /// These two are by a part's position.
  std::map<std::size_t, OwnedField> values;
  mutable std::map<std::size_t, vtkSmartPointer<vtkDataArray>> arrays;
};

} // namespace hillshade
