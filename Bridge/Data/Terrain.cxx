#include "Bridge/Data/Terrain.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/MixedBlocks.h"
#include "Bridge/Data/TopSurfaces.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Seams.h"
#include "Bridge/Ranks/Threads.h"
#include "Bridge/Shade/Lighting.h"

#include <vtkCompositeDataSet.h>

#include <sstream>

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

std::string NotesOfReader(const Block& block) {
  std::string notes;
  for (Index index = 0; !FieldText(block.source, names::ReaderNotes, index).empty(); ++index) {
    notes += (index == 0 ? "" : " ") + FieldText(block.source, names::ReaderNotes, index);
  }
  return notes.empty() ? "" : " (" + notes + ")";
}

Declaration DeclarationOf(const Block& block) {
  return {block.declared,
          block.declared.coordinates == Coordinates::Auto ? "" : CrsText(block.source),
          !block.grid || block.orientation.frame.upAxis == 2};
}

std::string WordsFor(const Ground& ground) {
  if (!ground.steps) {
    return ground.coordinates == Coordinates::Geocentric ? "Geocentric"
           : !ground.IsGeographic()                      ? "Cartesian"
           : ground.degreesPerUnit == 0.9                ? "Geographic in grads"
                                                         : "Geographic";
  }
  Interval lengths = ground.steps->RangeOf(0);
  lengths.Include(ground.steps->RangeOf(1));
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(4);
  text << "Projected at a scale of " << 1 / lengths.high << " to " << 1 / lengths.low;
  return text.str();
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

Facing SlopesUnder(const Light& light, const Part& part) {
  const auto [east, north] = light.generalizedSlopes;
  return east ? Facing{east, north} : Facing{part.slopes.east.Data(), part.slopes.north.Data()};
}

Terrain::Terrain(vtkDataObject* input, const InputSelection& wanted,
                 const std::optional<Survey>& known, HeightSource* whole, HeightSource* fit)
    : selection(wanted), inputTime(LatestChange(input)), source(whole), commonFit(fit) {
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
  for (const bool grids : {true, false}) {
    for (const Part& part : parts) {
      if (part.block.grid.has_value() == grids) {
        pieces.declared.push_back(DeclarationOf(part.block));
      }
    }
  }
  pieces.lattice = whole ? &*whole->Lattice() : nullptr;
  pieces.threads = ThreadCount();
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
    part.region = RegionOf(DeclarationOf(part.block), survey.regions);
    if (!part.block.grid) {
      part.slopes = std::move(*slopes++);
    }
  }
  for (std::size_t region = 0; region < survey.regions.size(); ++region) {
    mosaics.push_back(JoinGrids(region));
  }
  if (!whole) {
    ownSource = HeightSource::InMemory(*this);
    source = ownSource.get();
  }
}

Terrain::Terrain(const Terrain& other, std::vector<PartShape> shapes)
    : selection(other.selection), inputTime(other.inputTime), survey(other.survey),
      source(other.source), commonFit(other.commonFit), original(&other) {
  stamp.Modified();
  for (const Part& from : other.parts) {
    PartShape& shape = shapes[other.IndexOf(from)];
    Part& part = parts.emplace_back(
        Part{from.block, from.position, from.surface, std::move(shape.slopes), from.region});
    if (part.block.grid) {
      part.block.grid->heights = shape.heights;
      part.surface.grid = ShadedGrid(part.block, selection);
    } else if (!part.block.mesh.IsCloud()) {
      part.block.mesh.values = HeightsOfPoints(part.block.mesh, part.slopes);
    }
  }
  for (std::size_t region = 0; region < survey.regions.size(); ++region) {
    mosaics.push_back(JoinGrids(region));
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
  remarks = OnAnyRank(HasTopSurface(*this)) ? ", top surface of a volume" : "";
  remarks += FirstText(parts.empty() ? "" : NotesOfReader(parts.front().block));
}

std::string Terrain::Describe() const {
  return DescribeGround(survey) + (selection.ground.positiveDown ? ", depths" : "") +
         voids.Describe() + remarks;
}

std::optional<Mosaic> Terrain::JoinGrids(std::size_t region) {
  const Ground& ground = survey.grounds[region];
  std::vector<Grid*> grids;
  for (Part& part : parts) {
    if (part.block.grid && part.region == region) {
      part.surface.ground = ground;
      if (ground.IsGeographic()) {
        part.surface.grid.CloseAroundGlobe();
      }
      grids.push_back(&part.surface.grid);
    }
  }
  const auto isMesh = [&](const Part& part) { return !part.block.grid && part.region == region; };
  if (OnAnyRank(std::any_of(parts.begin(), parts.end(), isMesh))) {
    return std::nullopt;
  }
  std::optional<Mosaic> mosaic =
      Mosaic::Of({grids.begin(), grids.end()}, ground.IsGeographic(), Ranks());
  if (mosaic && mosaic->Pieces().size() > 1) {
    JoinPieces(*mosaic, grids);
  }
  return mosaic;
}

const std::optional<Mosaic>& Terrain::GetMosaic() const {
  static const std::optional<Mosaic> none;
  return mosaics.size() == 1 ? mosaics.front() : none;
}

std::optional<Mosaic> Terrain::DrawnMosaic() const {
  const std::optional<Mosaic>& mosaic = GetMosaic();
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

std::vector<Occluder> Terrain::OccludersIn(std::size_t region) const {
  std::vector<Occluder> occluders;
  for (const Part& part : parts) {
    if (part.region == region) {
      occluders.push_back(
          {part.block.grid ? &part.surface.grid : nullptr, &part.block.mesh, &part.slopes});
    }
  }
  return occluders;
}

Occlusion& Terrain::GetOcclusion(std::size_t region) const {
  std::shared_ptr<Occlusion>& occlusion = occlusions[region];
  if (!occlusion) {
    Survey own = survey;
    own.ground = survey.grounds[region];
    own.map = survey.regions[region].footprint.Map(survey.frame);
    const std::optional<Mosaic>& mosaic = mosaics[region];
    occlusion = std::make_shared<Occlusion>(OccludersIn(region), mosaic, own,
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
  return HeightsOfPoints(block.mesh, part.slopes);
}

bool Terrain::Bake(const Part& part, const Paint& paint, const Light& light, const Canvas& canvas,
                   const Execution& execution) const {
  if (!part.block.grid) {
    const auto placeOf = [&](Index node) {
      return survey.frame.PlaceOf(part.block.mesh.Point(node));
    };
    return BakePoints(SlopesUnder(light, part), part.block.mesh.size, paint, light, canvas,
                      execution, placeOf);
  }
  const Grid& grid = part.surface.grid;
  return BakeGrid(part.surface, paint, light, {{0, grid.columns.Size()}, {0, grid.rows.Size()}},
                  canvas, execution);
}

std::string DescribeGround(const Survey& survey) {
  std::string coordinates;
  for (const Ground& ground : survey.grounds) {
    coordinates += (coordinates.empty() ? "" : " and ") + WordsFor(ground);
  }
  return coordinates + (survey.heightsInDegrees ? ", z in degrees" : "");
}

} // namespace hillshade
