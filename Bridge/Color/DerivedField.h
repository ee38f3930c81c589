#pragma once

#include "Bridge/Drape/Drape.h"
#include "Core/Color/Texture.h"

#include <vtkImageData.h>

#include <map>

namespace hillshade {

/// Where a drape is sampled: at the terrain's nodes, or also for each tile of a display.
enum class DrapeSampling { AtNodes, PerTile };

/// Values to colour a terrain by that are not among its arrays: its slopes, a drape, or a texture
/// at its active texture coordinates.
class DerivedField {
public:
  /// What a derived field depends on, other than the terrain.
  struct Choice {
    bool slopes = false;
    vtkSmartPointer<vtkImageData> texture;
    TextureSampling textureSampling;
    /// Of the drape or the texture.
    vtkMTimeType imageTime = 0;
    ArrayChoice array;
    int component = -1;
    bool categorical = false;

    bool operator==(const Choice& other) const;
  };

  /// All ranks make it together, and throw together.
  DerivedField(vtkAlgorithm* consumer, std::shared_ptr<const Terrain> terrain, Choice wanted,
               DrapeSampling sampling);

  bool Matches(const std::shared_ptr<const Terrain>& terrain, const Choice& wanted) const {
    return terrain == base && wanted == choice;
  }

  const std::shared_ptr<const Terrain>& Base() const { return base; }
  /// Null unless the drape is sampled per tile, and is finer than the terrain's grids.
  const FineDrape* Fine() const { return fine ? &*fine : nullptr; }

  const Choice& Chosen() const { return choice; }
  bool IsSlope() const { return choice.slopes; }
  bool IsDrape() const { return !choice.slopes && !choice.texture; }
  /// Differs from the name of every array of the terrain; empty for an image's colours.
  const std::string& Name() const { return name; }
  /// What shows where a drape has no data.
  Rgba Backdrop() const { return IsDrape() ? PackRgba(208, 208, 208) : 0; }

  const Field& ValuesOf(const Part& part) const { return values.at(part.position).field; }
  /// Values for statistics. For a fine drape they are single pixels, since means lack its extremes.
  Field SamplesOf(const Part& part) const;
  /// ValuesOf for a filter's output; null for colours.
  vtkDataArray* ArrayOf(const Part& part) const;
  /// On this rank, without outliers.
  Interval Range() const;
  Voids VoidsOfDrape() const { return Voids(drapeExtremes); }

private:
  void FindSlopes();
  void LookUpTexture();
  void SampleDrape(vtkAlgorithm* consumer, DrapeSampling sampling);
  void FindFineDrape();
  std::string UnusedName(std::string wanted, const std::string& prefix) const;

  std::shared_ptr<const Terrain> base;
  Choice choice;
  std::string name;
  /// Kept only while tiles sample it, or the values are views of it.
  std::optional<Drape> drape;
  std::optional<FineDrape> fine;
  /// Of the pixels of a fine drape over this rank's terrain.
  Interval pixelRange;
  Extremes drapeExtremes;
  /// These two are by a part's position.
  std::map<std::size_t, OwnedField> values;
  mutable std::map<std::size_t, vtkSmartPointer<vtkDataArray>> arrays;
};

/// Whether any part has active texture coordinates. Collective.
bool HasTextureCoordinates(const Terrain& terrain);

} // namespace hillshade
