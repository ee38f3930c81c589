#include "Bridge/Drape/Drape.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/CellCenters.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Drape/LargeDrape.h"
#include "Bridge/Drape/Reprojection.h"
#include "Bridge/Drape/WholeImage.h"
#include "Bridge/Pipeline/HeightSource.h"
#include "Bridge/Pipeline/Upstream.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Core/Drape/Coverage.h"

#include <vtkAlgorithm.h>
#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkPointData.h>

#include <sstream>

namespace hillshade {
namespace {

/// A grid whose points have the array, and whose cells have none that could pass for heights.
vtkSmartPointer<vtkDataSet> WithPixelsOnPoints(vtkDataSet* data, const ArrayChoice& array) {
  if (array.onCells) {
    return GridOfCellCenters(data);
  }
  auto copy = vtk::TakeSmartPointer(data->NewInstance());
  copy->ShallowCopy(data);
  copy->GetCellData()->Initialize();
  if (vtkDataArray* ghosts = data->GetCellData()->GetArray(vtkCellData::GhostArrayName())) {
    copy->GetCellData()->AddArray(ghosts);
  }
  return copy;
}

/// Whether the two systems put the terrain on the same pixels, as two spellings of one CRS do.
bool MovesNothing(const PixelFinder& finder, const MapExtent& map) {
  std::vector<Point2> probes;
  for (const double x : {map[0].low, map[0].Middle(), map[0].high}) {
    for (const double y : {map[1].low, map[1].Middle(), map[1].high}) {
      probes.push_back({x, y});
    }
  }
  std::vector<Point2> moved = probes;
  finder.reprojection()(moved);
  return std::equal(probes.begin(), probes.end(), moved.begin(), [&](Point2 from, Point2 to) {
    from = finder.PixelAt(from);
    to = finder.PixelAt(to);
    return std::abs(from[0] - to[0]) + std::abs(from[1] - to[1]) < 0.01;
  });
}

double LongestStep(const Terrain& terrain, std::size_t region) {
  double longest = 0;
  for (const Part& part : terrain.Parts()) {
    const Index columns = part.block.grid && part.region == region ? part.block.Columns() : 0;
    for (Index i = 1; i < columns; ++i) {
      longest = std::max(longest, std::abs(part.block.grid->columns.Before(i).step));
    }
  }
  return Union({0, longest}, GatherFromRanks).high;
}

/// On a globe, the longitude and the latitude.
Point2 PlaceOnMap(const Point3& point, const Survey& survey) {
  const MeshFrame& frame = survey.frame;
  if (!frame.globe) {
    return {point[frame.EastAxis()], point[frame.NorthAxis()]};
  }
  const double squash = frame.ellipsoidal ? 1 - survey.ground.ellipsoid.flattening : 1;
  return {std::atan2(point[1], point[0]) / RadiansPerDegree,
          std::atan2(point[2], squash * squash * std::hypot(point[0], point[1])) /
              RadiansPerDegree};
}

} // namespace

Drape::Drape(vtkAlgorithm* consumer, const std::shared_ptr<LevelReader>& file,
             const ArrayChoice& array, int component, const Terrain& terrain,
             DrapeSampling sampling) {
  PixelFinder unmatched;
  try {
    unmatched = Read(consumer, file, array, component);
  } catch (const Error& error) {
    throw Error(std::string("The drape cannot be used. ") + error.what());
  }
  for (std::size_t region = 0; region < terrain.GetSurvey().regions.size(); ++region) {
    finders.push_back(MatchedTo(unmatched, terrain, region));
  }
  ChooseLevel(terrain, sampling);
}

PixelFinder Drape::Read(vtkAlgorithm* consumer, const std::shared_ptr<LevelReader>& file,
                        const ArrayChoice& array, int component) {
  PixelFinder finder;
  InputSelection selection;
  selection.heightsOptional = true;
  Field pixels;
  OnAllRanks([&] {
    for (vtkDataSet* data :
         DatasetsOf(file ? file->Overview({}) : consumer->GetInputDataObject(DrapePort, 0))) {
      if (data->GetNumberOfPoints() == 0) {
        continue;
      }
      const ArrayChoice found = LocateDrapeArray(data, array);
      selection.notes = ReaderNotes::Above(consumer, {}, DrapePort);
      piece.emplace(WithPixelsOnPoints(data, found), selection);
      if (!piece->grid) {
        throw Error("It is tilted. Apply Resample To Image first.");
      }
      name = found.name;
      pixels = piece->FieldNamed({name}, component);
    }
  });
  if (file) {
    OnAllRanks([&] {
      finder.large = LargeImageOf(file, selection, name, component);
      finder.image = finder.large->LatticeOf(0);
    });
    return finder;
  }
  const std::optional<Grid> whole = WholeImage(piece ? &*piece : nullptr, pixels, joined);
  if (!whole) {
    throw Error("It is empty.");
  }
  finder.image = *whole;
  name = FirstText(name);
  return finder;
}

Extremes Drape::ExtremesOfPixels() const {
  const Grid& image = Finder().image;
  if (Finder().large) {
    return ExtremesOfPages(Finder().AtLevel(level), overTerrain);
  }
  Extremes found;
  OnAllRanks([&] {
    found = {image.heights, image.columns.Size(), image.rows.Size(), {ThreadCount(), {}}};
  });
  return found;
}

Extremes Drape::DetectNoData() {
  const Extremes found = ExtremesOfPixels();
  const Field pixels = Voids(found).Without(Finder().image.heights);
  for (PixelFinder& finder : finders) {
    finder.image.heights = pixels;
  }
  return found;
}

void Drape::SetThreshold(std::optional<double> threshold) {
  for (PixelFinder& finder : finders) {
    finder.threshold = threshold;
  }
}

PixelFinder Drape::MatchedTo(PixelFinder finder, const Terrain& terrain, std::size_t region) const {
  const Survey& survey = terrain.GetSurvey();
  const std::vector<Part>& parts = terrain.Parts();
  const auto first = std::find_if(parts.begin(), parts.end(),
                                  [&](const Part& part) { return part.region == region; });
  const Crs from = CrsOf(first != parts.end() && !survey.frame.globe ? &first->block : nullptr,
                         survey.frame.globe || survey.grounds[region].IsGeographic());
  const Crs to = CrsOf(piece ? &*piece : nullptr,
                       piece && piece->declared.coordinates == Coordinates::Geographic);
  const double step = LongestStep(terrain, region);
  OnAllRanks([&] { finder.reprojection = ReprojectionBetween(from, to); });
  finder.wraps = to.geographic || (from.geographic && !finder.reprojection);
  finder.anchorStep = PixelFinder::AnchorStepFor(step);
  if (finder.reprojection && !survey.frame.globe &&
      MovesNothing(finder, survey.grounds[region].map)) {
    finder.reprojection = nullptr;
  }
  return finder;
}

Box Drape::PixelsOver(const Survey& survey) const {
  const auto across = [](const Interval& span) { return Axis::Even(2, span.low, span.Length()); };
  Box pixels;
  for (std::size_t region = 0; region < finders.size(); ++region) {
    const auto [east, north] = survey.grounds[region].map;
    Grid map;
    map.columns = across(east);
    map.rows = across(north);
    pixels = pixels | Coverage(finders[region].AtLevel(level), map).pixels;
  }
  return pixels;
}

void Drape::ChooseLevel(const Terrain& terrain, DrapeSampling sampling) {
  const Survey& survey = terrain.GetSurvey();
  const std::optional<Grid>& lattice = terrain.Source().Lattice();
  const PixelFinder& finder = Finder();
  if (!finder.large && !lattice) {
    return;
  }
  overTerrain = PixelsOver(survey);
  if (!finder.large) {
    return;
  }
  Index nodes = 0;
  bool hasTiles = true;
  for (const Part& part : terrain.Parts()) {
    nodes += part.block.Size();
    hasTiles = hasTiles && part.block.grid;
  }
  nodes = Total(nodes, GatherFromRanks);
  hasTiles = !OnAnyRank(!hasTiles) && finders.size() == 1;
  if (sampling == DrapeSampling::AtNodes) {
    RequireProportion(overTerrain,
                      lattice ? lattice->columns.Size() * lattice->rows.Size() : nodes);
    return;
  }
  const Index overview = MostNodesHeld() / 32;
  const Index most = std::max(overview, 4 * (hasTiles && !lattice ? 0 : nodes));
  while (level < finder.large->TopLevel() && overTerrain.Size() >> (2 * level) > most) {
    ++level;
  }
  overTerrain = PixelsOver(survey);
}

vtkDataArray* Drape::ArrayBehind(const Field& values, Index count) const {
  vtkDataArray* array = piece ? piece->nodes->GetPointData()->GetArray(name.c_str()) : nullptr;
  const bool whole = array && array->GetNumberOfValues() == count && values.layout.first == 0 &&
                     values.layout.columnStride == 1 && values.noData.empty() && !values.flags;
  return whole && !values.copy && FieldOf(array).data == values.data ? array : nullptr;
}

Resampled Drape::At(const Part& part, const Survey& survey, bool nearest) const {
  const Block& block = part.block;
  const Execution execution = {ThreadCount(), {}};
  const PixelFinder sampled = finders[part.region].AtLevel(level);
  if (block.grid) {
    return Resample(sampled, *block.grid, nearest, execution);
  }
  std::vector<Point2> positions(block.mesh.size);
  for (Index node = 0; node < block.mesh.size; ++node) {
    positions[node] = PlaceOnMap(block.mesh.Point(node), survey);
  }
  const auto forEachFace = [&](const FaceVisitor& visit) {
    ForEachFace(block.nodes,
                [&](Index, const Index* corners, Index count) { visit(corners, count); });
  };
  return Resample(sampled, std::move(positions), forEachFace, nearest, execution);
}

Error Drape::NoOverlap(const Survey& survey) const {
  const Grid& image = Finder().image;
  const Point2 first = image.Position(0, 0);
  const Point2 last = image.Position(image.columns.Size() - 1, image.rows.Size() - 1);
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(8);
  text << "The drape does not overlap the terrain: it reaches from (" << first[0] << ", "
       << first[1] << ") to (" << last[0] << ", " << last[1] << "), and the terrain from ("
       << survey.map[0].low << ", " << survey.map[1].low << ") to (" << survey.map[0].high << ", "
       << survey.map[1].high << "). Check that both are georeferenced.";
  return Error(text.str());
}

} // namespace hillshade
