#pragma once

#include "Bridge/Drape/Drape.h"
#include "Bridge/Pipeline/LevelReader.h"
#include "Core/Color/Texture.h"

#include <vtkImageData.h>

#include <map>

namespace hillshade {

/// Values to colour a terrain by, in place of its own colours or over them: its slopes, a drape, or
/// a texture at its active texture coordinates.
class DerivedField {
public:
  /// What a derived field depends on, other than the terrain.
  struct Choice {
    bool slopes = false;
    vtkSmartPointer<vtkImageData> texture;
    TextureSampling textureSampling;
    /// Of the drape or the texture.
    vtkMTimeType imageTime = 0;
    DrapeKind kind = DrapeKind::Image;
    /// In place of that time, for a drape that is too large to hold.
    std::shared_ptr<LevelReader> file;
    ArrayChoice array;
    int component = -1;
    bool categorical = false;
    std::optional<double> threshold;
    /// Whether the drape has a shore, which a display draws finer than the terrain's cells.
    bool hasShore = false;

    bool operator==(const Choice& other) const;
  };

  /// What is the same in all windows of a terrain.
  struct Common {
    Choice choice;
    DrapeSampling sampling;
    std::string name = {};
    std::optional<Drape> drape = {};
    Extremes drapeExtremes = {};
    /// Of all windows together, once they are known.
    mutable std::optional<Interval> range = {};
    mutable std::optional<std::vector<double>> quantiles = {};
  };

  /// All ranks make it together, and throw together.
  DerivedField(vtkAlgorithm* consumer, std::shared_ptr<const Terrain> terrain, Choice wanted,
               DrapeSampling sampling);
  /// The same on another window of a grid that one rank has. It uses no pipeline, so any thread may
  /// make it.
  DerivedField(std::shared_ptr<const Common> shared, std::shared_ptr<const Terrain> window);

  bool Matches(const std::shared_ptr<const Terrain>& terrain, const Choice& wanted) const {
    return terrain == base && wanted == Chosen();
  }

  const std::shared_ptr<const Terrain>& Base() const { return base; }
  const std::shared_ptr<const Common>& Shared() const { return common; }
  /// Null unless tiles sample the drape: if it is finer than the terrain's grids, too large to
  /// hold, or has a shore.
  const FineDrape* Fine() const { return fine ? &*fine : nullptr; }

  const Choice& Chosen() const { return common->choice; }
  bool IsSlope() const { return Chosen().slopes; }
  bool IsDrape() const { return !Chosen().slopes && !Chosen().texture; }
  bool IsOwnArray() const { return IsDrape() && Chosen().kind == DrapeKind::OwnArray; }
  /// The highest value that is left out; nothing for an image's colours.
  std::optional<double> Threshold() const;
  /// Whether windows may be made while the main thread reads other files.
  bool ReadsOnAnyThread() const { return !Chosen().file || Chosen().file->ReadsOnAnyThread(); }
  /// Empty for an image's colours. Only an own array has that of an array of the terrain.
  const std::string& Name() const { return common->name; }

  const Field& ValuesOf(const Part& part) const { return values.at(part.position).field; }
  /// Empty unless the drape has a value for each cell of a mesh.
  Field CellValuesOf(const Part& part) const;
  /// Another field of that mesh, to go under those. It is kept until it is asked for another.
  Field MeansOverCells(const Part& part, const Field& atNodes) const;
  /// Values for statistics. For a fine drape they are single pixels, since means lack its extremes.
  Field SamplesOf(const Part& part) const;
  /// ValuesOf for a filter's output; null for colours, and for what that has already.
  vtkDataArray* ArrayOf(const Part& part) const;
  /// On this rank, without outliers.
  Interval Range() const;
  Voids VoidsOfDrape() const { return Voids(common->drapeExtremes); }

private:
  void FindSlopes();
  void LookUpTexture();
  void ReadArray(vtkAlgorithm* consumer, Common& made);
  void TakeArray(const Part& part, const Block& block, const ArrayChoice& array);
  void ReadImage(vtkAlgorithm* consumer, Common& made);
  void FindFineDrape(bool isResampled);
  bool IsCategorical() const { return Chosen().categorical && !Name().empty(); }
  std::string UnusedName(std::string wanted, const std::string& prefix) const;

  std::shared_ptr<const Terrain> base;
  std::shared_ptr<const Common> common;
  std::optional<FineDrape> fine;
  /// Of the pixels of a fine drape over this rank's terrain.
  Interval pixelRange;
  /// These are by a part's position.
  std::map<std::size_t, OwnedField> values;
  std::map<std::size_t, Field> cellValues;
  std::map<std::size_t, Block> twins;
  mutable std::map<std::size_t, std::pair<Field, OwnedField>> cellMeans;
  mutable std::map<std::size_t, vtkSmartPointer<vtkDataArray>> arrays;
};

/// Whether any part has active texture coordinates. Collective.
bool HasTextureCoordinates(const Terrain& terrain);

} // namespace hillshade
