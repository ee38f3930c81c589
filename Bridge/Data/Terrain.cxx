#include "Bridge/Data/Terrain.h"

#include "Bridge/Data/MixedBlocks.h"
#include "Bridge/Data/TopSurfaces.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Seams.h"
#include "Bridge/Ranks/Threads.h"
#include "Bridge/Shade/Lighting.h"

#include <vtkCompositeDataSet.h>

namespace hillshade {
namespace {

vtkMTimeType LatestChange(vtkDataObject* input) {
  vtkMTimeType latest = input ? input->GetMTime() : 0;
  for (vtkDataSet* dataset : DatasetsOf(input)) {
    latest = std::max(latest, dataset->GetMTime());
  }
  return latest;
}

bool HasNodes(vtkDataSet* dataset, const InputSelection& selection) {
  const std::optional<Box> nodes = BoxOf(dataset);
  const std::optional<Slice>& slice = selection.slice;
  const bool missesLayer = slice && nodes && !(*nodes)[slice->axis].Holds(slice->index);
  return dataset->GetNumberOfPoints() > 0 && !missesLayer;
}

/// A vertical section is shaded in index space.
Grid ShadedGrid(const Block& block, const InputSelection& selection) {
  Grid grid = *block.grid;
  for (int index = 0; index < 2 && selection.slice && selection.slice->IsSection(); ++index) {
    Axis& axis = index == 0 ? grid.columns : grid.rows;
    const double step = axis.Ascends() ? 1 : -1;
    const Index first = (*BoxOf(block.nodes))[block.orientation.indexAxes[index]].begin;
    axis = Axis::Even(axis.Size(), step * static_cast<double>(first), step);
  }
  return grid;
}

} // namespace

std::vector<vtkDataSet*> DatasetsOf(vtkDataObject* input) {
  return input ? vtkCompositeDataSet::GetDataSets(input) : std::vector<vtkDataSet*>();
}

GroundSettings ShadingSettings(const InputSelection& selection) {
  GroundSettings settings = selection.ground;
  if (selection.slice && selection.slice->IsSection()) {
    settings.coordinates = Coordinates::Cartesian;
    settings.heightUnit = HeightUnit::Meters;
  }
  return settings;
}

Terrain::Terrain(vtkDataObject* input, const InputSelection& wanted,
                 const std::optional<Survey>& known, HeightSource* whole)
    : selection(wanted), inputTime(LatestChange(input)), source(whole) {
  stamp.Modified();
  voids = selection.voids.value_or(Voids());
  MakeParts(input);
  if (!selection.voids && selection.ground.detectNoData) {
    voids = Voids(extremes.emplace(ExtremesOfArray(parts, {}, -1)));
    if (!voids.values.empty()) {
      MakeParts(input);
    }
  }

  for (Part& part : parts) {
    if (part.block.grid) {
      part.surface = {ShadedGrid(part.block, selection), {}, selection.ground.gradient};
      pieces.grids.push_back(&part.surface.grid);
    } else {
      pieces.meshes.push_back(&part.block.mesh);
    }
  }
  pieces.declared = parts.empty() ? Georeference() : parts.front().block.declared;
  pieces.lattice = whole ? &*whole->Lattice() : nullptr;
  std::vector<MeshSlopes> meshSlopes;
  const bool allGrids = !OnAnyRank(!pieces.meshes.empty());
  if (!allGrids) {
    pieces.mend = JoinMeshes(parts, vtkCompositeDataSet::SafeDownCast(input) != nullptr);
  }
  if (known && allGrids) {
    survey = *known;
  } else {
    GroundSettings settings = ShadingSettings(selection);
    if (known && known->ground.IsGeographic()) {
      settings.coordinates = Coordinates::Geographic; // a level time step could not tell
    }
    survey = SurveyTerrain(pieces, settings, GatherFromRanks, meshSlopes);
    survey.slopes = known ? known->slopes : survey.slopes;
  }
  auto slopes = meshSlopes.begin();
  for (Part& part : parts) {
    if (part.block.grid) {
      part.surface.ground = survey.ground;
      if (survey.ground.IsGeographic()) {
        part.surface.grid.CloseAroundGlobe();
      }
    } else {
      part.slopes = std::move(*slopes++);
    }
  }
  mosaic =
      allGrids ? Mosaic::Of(pieces.grids, survey.ground.IsGeographic(), Ranks()) : std::nullopt;
  if (mosaic && mosaic->Pieces().size() > 1) {
    std::vector<Grid*> grids;
    for (Part& part : parts) {
      grids.push_back(&part.surface.grid);
    }
    JoinPieces(*mosaic, grids);
  }
  if (!whole) {
    ownSource = HeightSource::InMemory(*this);
    source = ownSource.get();
  }
}

void Terrain::MakeParts(vtkDataObject* input) {
  InputSelection withVoids = selection;
  std::vector<double>& noData = withVoids.ground.noData;
  noData.insert(noData.end(), voids.values.begin(), voids.values.end());
  parts.clear();
  const auto datasets = TopSurfacesOf(DatasetsOf(input), selection);
  OnAllRanks([&] {
    for (std::size_t position = 0; position < datasets.size(); ++position) {
      if (HasNodes(datasets[position], selection)) {
        parts.push_back({Block(datasets[position], withVoids), position, {}, {}});
      }
    }
  });
  MeshMixedBlocks(parts);
}

std::string Terrain::Describe() const {
  return DescribeGround(survey) + (selection.ground.positiveDown ? ", depths" : "") +
         voids.Describe();
}

std::optional<Mosaic> Terrain::DrawnMosaic() const {
  if (!mosaic || !selection.slice || !selection.slice->IsSection()) {
    return mosaic;
  }
  std::vector<const Grid*> grids;
  for (const Part& part : parts) {
    grids.push_back(&*part.block.grid);
  }
  return Mosaic::Of(grids, false, Ranks());
}

std::array<Index, 2> FirstNodeOf(const Mosaic& mosaic, std::size_t mine) {
  const Box& nodes = mosaic.Pieces()[mosaic.Mine().begin + mine].nodes;
  return {nodes.columns.begin - mosaic.Bounds().columns.begin,
          nodes.rows.begin - mosaic.Bounds().rows.begin};
}

Lighting& Terrain::GetLighting() const {
  return *(lighting = lighting ? lighting : std::make_shared<Lighting>(*this));
}

Occlusion& Terrain::GetOcclusion() const {
  if (!occlusion) {
    std::vector<Occluder> occluders;
    for (const Part& part : parts) {
      occluders.push_back(
          {part.block.grid ? &part.surface.grid : nullptr, &part.block.mesh, &part.slopes});
    }
    occlusion = std::make_shared<Occlusion>(occluders, mosaic, survey,
                                            mosaic ? source->HeightRange() : Interval(), Ranks(),
                                            ThreadCount());
  }
  return *occlusion;
}

bool Terrain::Matches(vtkDataObject* input, const InputSelection& wanted) const {
  // Naming the array that was found by default changes nothing.
  InputSelection equivalent = wanted;
  const auto foundIt = [&](const Part& part) { return part.block.elevation == wanted.elevation; };
  if (std::all_of(parts.begin(), parts.end(), foundIt)) {
    equivalent.elevation = selection.elevation;
  }
  return !OnAnyRank(!(equivalent == selection && LatestChange(input) == inputTime));
}

Field Terrain::ColorValues(const Part& part, const ArrayChoice& choice, int component) const {
  const Block& block = part.block;
  if (!choice.name.empty() && choice.name != block.elevation.name) {
    Field& kept = colorFields[{part.position, choice.name, choice.onCells, component}];
    return kept = kept ? kept : block.FieldNamed(choice, component);
  }
  if (block.grid || block.mesh.values) {
    return block.mesh.values;
  }
  Field heights;
  heights.data = part.slopes.heights.Data();
  heights.type = ValueType::Double;
  return heights;
}

bool Terrain::Bake(const Part& part, const Paint& paint, const Light& light, const Canvas& canvas,
                   const Execution& execution) const {
  if (!part.block.grid) {
    return BakePoints({part.slopes.east.Data(), part.slopes.north.Data()}, part.block.mesh.size,
                      paint, light, canvas, execution);
  }
  const Grid& grid = part.surface.grid;
  return BakeGrid(part.surface, paint, light, {{0, grid.columns.Size()}, {0, grid.rows.Size()}},
                  canvas, execution);
}

std::string DescribeGround(const Survey& survey) {
  const Ground& ground = survey.ground;
  const std::string coordinates = ground.webMercator                              ? "Web Mercator"
                                  : ground.IsGeographic()                         ? "Geographic"
                                  : ground.coordinates == Coordinates::Geocentric ? "Geocentric"
                                                                                  : "Cartesian";
  return coordinates + (survey.heightsInDegrees ? ", z in degrees" : "");
}

} // namespace hillshade
