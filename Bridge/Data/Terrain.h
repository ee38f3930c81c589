#pragma once

#include "Bridge/Data/Block.h"
#include "Bridge/Data/Voids.h"
#include "Core/Grid/Mosaic.h"
#include "Core/Shade/Bake.h"
#include "Core/Slopes/Survey.h"

#include <vtkTimeStamp.h>

namespace hillshade {

class HeightSource;
class Lighting;
class Occlusion;
struct Occluder;

/// One dataset of a terrain.
struct Part {
  Block block;
  /// Its place among the input's datasets, empty ones included.
  std::size_t position;
  /// For a grid.
  Surface surface;
  /// For a mesh.
  MeshSlopes slopes;
  /// Which of the survey's regions it lies in.
  std::size_t region = 0;
};

/// Other heights for a part: those of a grid, or those of a mesh among its slopes.
struct PartShape {
  Field heights;
  MeshSlopes slopes;
};

/// The east and north slopes of a mesh that a light shades.
Facing SlopesUnder(const Light& light, const Part& part);

/// The heights that are in memory, prepared and surveyed: a whole input, plain or composite, or one
/// window of it. It does not change, so it serves for any sun and colours until the input or the
/// selection does. All ranks make it together.
class Terrain {
public:
  /// `known` replaces the survey; a mesh, whose slopes the survey finds, takes only its contrast
  /// and coordinates. `whole` is the larger grid that the input is part of, if any, and must
  /// outlive this, as must the layers or times that it shares a `fit` with. Throws the same Error
  /// on every rank.
  Terrain(vtkDataObject* input, const InputSelection& selection,
          const std::optional<Survey>& known = {}, HeightSource* whole = nullptr,
          HeightSource* fit = nullptr);
  /// A terrain with another shape for each part. It has the survey and the sources of `other`,
  /// which must outlive it.
  Terrain(const Terrain& other, std::vector<PartShape> shapes);
  Terrain(const Terrain&) = delete;
  Terrain& operator=(const Terrain&) = delete;

  /// Whether this is what the constructor would make. All ranks call it together.
  bool Matches(vtkDataObject* input, const InputSelection& selection) const;

  /// One for each dataset that has points.
  const std::vector<Part>& Parts() const { return parts; }
  std::size_t IndexOf(const Part& part) const { return &part - parts.data(); }
  const Pieces& GetPieces() const { return pieces; }
  const Survey& GetSurvey() const { return survey; }
  const InputSelection& GetSelection() const { return selection; }
  /// Of the elevation array, voids included. Nothing if it was not scanned.
  const std::optional<Extremes>& StoredExtremes() const { return extremes; }
  /// The words for the panel on what was inferred from the data.
  std::string Describe() const;
  /// No two terrains have the same.
  vtkMTimeType Stamp() const { return stamp; }

  /// For whatever concerns all the ground, of which the parts may be only a strip.
  HeightSource& Source() const { return *source; }
  /// For what is fitted once over that ground, and over its other layers and times.
  HeightSource& Fit() const { return commonFit ? *commonFit : *source; }
  /// The terrain whose heights this one replaces, or else itself.
  const Terrain& Original() const { return *original; }

  /// Nothing unless all parts on all ranks are grids on one lattice, in one region.
  const std::optional<Mosaic>& GetMosaic() const;
  /// The same for the parts in one region.
  const std::optional<Mosaic>& MosaicOf(std::size_t region) const { return mosaics[region]; }
  /// That of the blocks' own grids, which for a section are not the shaded ones. All ranks call it
  /// together.
  std::optional<Mosaic> DrawnMosaic() const;

  std::vector<Occluder> OccludersIn(std::size_t region) const;
  /// These two are made on first use, by all ranks together.
  Lighting& GetLighting() const;
  Occlusion& GetOcclusion(std::size_t region) const;

  /// The values that colour a part: the array `choice`, or for a mesh its heights. Empty for a grid
  /// that is coloured by its heights, as Paint wants it.
  Field ColorValues(const Part& part, const ArrayChoice& choice, int component) const;

  /// Shades a whole part. Returns false if abandoned.
  bool Bake(const Part& part, const Paint& paint, const Light& light, const Canvas& canvas,
            const Execution& execution) const;

private:
  /// Gives the grids of a region their ground, and lets them see each other.
  std::optional<Mosaic> JoinGrids(std::size_t region);

  void MakeParts(vtkDataObject* input);

  InputSelection selection;
  vtkMTimeType inputTime;
  vtkTimeStamp stamp;
  std::vector<Part> parts;
  Pieces pieces;
  std::optional<Extremes> extremes;
  Voids voids;
  /// On where the parts come from, for Describe.
  std::string remarks;
  Survey survey;
  /// The larger grid, or else `ownSource`.
  HeightSource* source;
  std::shared_ptr<HeightSource> ownSource;
  HeightSource* commonFit;
  const Terrain* original = this;
  /// By region.
  std::vector<std::optional<Mosaic>> mosaics;
  mutable std::map<std::size_t, std::shared_ptr<Occlusion>> occlusions;
  mutable std::shared_ptr<Lighting> lighting;

  /// By part, array and component: averaging a cell array again for each move of the sun would be
  /// slow.
  mutable std::map<std::tuple<std::size_t, std::string, bool, int>, Field> colorFields;
};

/// Where one of this rank's pieces starts in the mosaic's lattice.
std::array<Index, 2> FirstNodeOf(const Mosaic& mosaic, std::size_t mine);

/// What `selection` comes to for shading: a vertical section has no ground metric.
GroundSettings ShadingSettings(const InputSelection& selection);

/// The datasets of a plain or composite input, in the order of iteration.
std::vector<vtkDataSet*> DatasetsOf(vtkDataObject* input);

/// The words for the panel on what the coordinates were taken for.
std::string DescribeGround(const Survey& survey);

} // namespace hillshade
