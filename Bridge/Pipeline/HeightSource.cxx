#include "Bridge/Pipeline/HeightSource.h"

#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Bridge/Shade/Attributes.h"
#include "Core/Base/Ranges.h"

#include <vtkDataSetAttributes.h>
#include <vtkUnsignedCharArray.h>

#include <mutex>

namespace hillshade {
namespace {

Extremes ExtremesIn(const Terrain& window, const ArrayChoice& choice, int component) {
  const std::vector<Part>& parts = window.Parts();
  const auto onAnyPart = [&](const auto& holds) {
    return OnAnyRank(std::any_of(parts.begin(), parts.end(), holds));
  };
  if (onAnyPart([&](const Part& part) {
        return !choice.name.empty() && choice.name != part.block.elevation.name;
      })) {
    return ExtremesOfArray(parts, choice, component);
  }
  if (onAnyPart([](const Part& part) { return !part.block.grid && !part.block.mesh.values; })) {
    return ExtremesOfValues(window,
                            [&](const Part& part) { return window.ColorValues(part, {}, -1); });
  }
  return window.StoredExtremes() ? *window.StoredExtremes() : ExtremesOfArray(parts, {}, -1);
}

class MemorySource : public HeightSource {
public:
  explicit MemorySource(const Terrain& held) : terrain(held) {
    survey = terrain.GetSurvey();
    detectsNoData = terrain.GetSelection().ground.detectNoData;
  }

private:
  void ForEachWindow(const std::optional<Survey>&, const Visitor& visit) override {
    visit(terrain, AllRows);
  }

  const Terrain& terrain;
};

/// The runs of a mesh's nodes that no other rank owns.
std::vector<Range> OwnedRuns(const Block& block) {
  vtkUnsignedCharArray* ghosts = block.nodes->GetPointGhostArray();
  const std::uint8_t* flags = ghosts ? ghosts->GetPointer(0) : nullptr;
  std::vector<Range> runs = {{0, block.Size()}};
  for (Index node = 0; flags && node < block.Size(); ++node) {
    if ((flags[node] & vtkDataSetAttributes::DUPLICATEPOINT) != 0) {
      runs.back().end = node;
      runs.push_back({node + 1, block.Size()});
    }
  }
  return runs;
}

/// Adds the slopes of a part's nodes, for each row those in `runs[row]`. A mesh has one row.
void AddMoments(const Part& part, const std::vector<std::vector<Range>>& runs, SlopeMoments& sums) {
  const Index columns = part.block.Columns();
  std::mutex guard;
  ForEachSlopeRun(part, {ThreadCount(), {}}, [&](const SlopeRun& run) {
    const Range nodes = Range{0, run.count}.Moved(run.first % columns);
    const auto& counted = runs[run.first / columns];
    auto next = std::partition_point(counted.begin(), counted.end(),
                                     [&](const Range& range) { return range.end <= nodes.begin; });
    for (; next != counted.end() && next->begin < nodes.end; ++next) {
      const Range both = (*next & nodes).Moved(-nodes.begin);
      const SlopeMoments found =
          BestKernels().moments(run.p + both.begin, run.q + both.begin, both.Size());
      const std::lock_guard lock(guard);
      sums.Add(found);
    }
  });
}

/// The same for this rank's nodes in `rows` of a window. A node that two parts hold counts once.
void AddMoments(const Terrain& window, const Range& rows, SlopeMoments& sums) {
  const std::optional<Mosaic>& mosaic = window.GetMosaic();
  Index piece = mosaic ? mosaic->Mine().begin : 0;
  for (const Part& part : window.Parts()) {
    const auto owned =
        part.block.grid ? std::vector<Range>{{0, part.block.Columns()}} : OwnedRuns(part.block);
    std::vector<std::vector<Range>> runs(part.block.Rows());
    for (Index row = rows.begin; row < std::min(rows.end, part.block.Rows()); ++row) {
      runs[row] = mosaic ? mosaic->OwnRuns(piece, row) : owned;
    }
    AddMoments(part, runs, sums);
    ++piece;
  }
}

} // namespace

std::unique_ptr<HeightSource> HeightSource::InMemory(const Terrain& terrain) {
  return std::make_unique<MemorySource>(terrain);
}

void HeightSource::SurveyWindows(const InputSelection& selection, Pooling pooling) {
  std::vector<Survey> surveys;
  Extremes heights;
  ForEachWindow(std::nullopt, [&](const Terrain& window, const Range&) {
    const Extremes own = ExtremesIn(window, {}, -1);
    if (pooling == Pooling::Layers && OnAnyRank(!window.GetPieces().meshes.empty())) {
      const std::vector<double>& found = window.Source().Quantiles({}, -1);
      meshHeights.insert(meshHeights.end(), found.begin(), found.end());
    }
    heightsVary = heightsVary ||
                  (!surveys.empty() && (own.WholeRange().low != heights.WholeRange().low ||
                                        own.WholeRange().high != heights.WholeRange().high ||
                                        window.GetSurvey().slopes.mean != surveys[0].slopes.mean));
    surveys.push_back(window.GetSurvey());
    heights.Include(own);
  });
  // The first survey stands for all, and an empty or level time step says little of the ground.
  const auto telling = std::find_if(surveys.begin(), surveys.end(),
                                    [](const Survey& found) { return found.slopes.mean > 0; });
  std::rotate(surveys.begin(), telling, surveys.end());
  GroundSettings settings = ShadingSettings(selection);
  settings.coordinates = surveys[0].frame.globe ? Coordinates::Geocentric : settings.coordinates;
  survey = PoolSurveys(surveys, pooling, settings);
  detectsNoData = selection.ground.detectNoData;
  extremes[KeyOf({}, -1)] = heights;
}

std::vector<double> HeightSource::SurveyedQuantiles(int count) const {
  return meshHeights.empty() ? HeightQuantiles(survey, count) : QuantilesOf(meshHeights, count);
}

HeightSource::Key HeightSource::KeyOf(const ArrayChoice& choice, int component) const {
  const bool isHeights = choice.name.empty() || choice.name == elevation.name;
  return isHeights ? Key() : Key(choice.name, choice.onCells, component);
}

const Extremes& HeightSource::ExtremesOf(const ArrayChoice& choice, int component) {
  const Key key = KeyOf(choice, component);
  if (OnAnyRank(extremes.count(key) == 0)) {
    Extremes found;
    ForEachWindow(survey, [&](const Terrain& window, const Range&) {
      found.Include(ExtremesIn(window, choice, component));
    });
    extremes[key] = found;
  }
  return extremes[key];
}

Interval HeightSource::HeightRange() {
  const Extremes& heights = ExtremesOf({}, -1);
  return detectsNoData ? heights.Range() : heights.WholeRange();
}

Voids HeightSource::VoidsOfHeights() {
  return detectsNoData ? Voids(ExtremesOf({}, -1)) : Voids();
}

Interval HeightSource::ColorRange(const ArrayChoice& choice, int component) {
  const Extremes& values = ExtremesOf(choice, component);
  return detectsNoData ? values.UsualRange() : values.WholeRange();
}

Interval HeightSource::RangeOver(const std::string& name, const RangeOfWindow& rangeOf) {
  if (OnAnyRank(ranges.count(name) == 0)) {
    Interval range;
    ForEachWindow(survey,
                  [&](const Terrain& window, const Range&) { range.Include(rangeOf(window)); });
    ranges[name] = range;
  }
  return ranges[name];
}

const std::vector<double>& HeightSource::Quantiles(const ArrayChoice& choice, int component) {
  const Key key = KeyOf(choice, component);
  if (OnAnyRank(quantiles.count(key) == 0)) {
    ValueSample sample;
    ForEachWindow(survey, [&](const Terrain& window, const Range&) {
      const auto valuesOf = [&](const Part& part) {
        return window.ColorValues(part, part.block.HasArray(choice.name) ? choice : ArrayChoice(),
                                  component);
      };
      SampleValues(window, valuesOf, sample);
    });
    quantiles[key] = sample.Quantiles(QuantileCount, GatherFromRanks);
  }
  return quantiles[key];
}

const SlopeMoments& HeightSource::Moments() {
  if (!moments) {
    SlopeMoments mine;
    ForEachExactWindow([&](const Terrain& window, const Range& ownRows) {
      OnAllRanks([&] { AddMoments(window, ownRows, mine); });
    });
    moments.emplace();
    for (const SlopeMoments& share : GatherRecords<SlopeMoments>({mine}, GatherFromRanks)) {
      moments->Add(share);
    }
  }
  return *moments;
}

const GeoLocation& HeightSource::Location() {
  return location ? *location : location.emplace(survey);
}

void SampleValues(const Terrain& terrain, const ValuesOfPart& valuesOf, ValueSample& sample) {
  OnAllRanks([&] {
    for (const Part& part : terrain.Parts()) {
      const Block& block = part.block;
      Field values = valuesOf(part);
      values = values || !block.grid ? values : block.grid->heights;
      if (!values || values.HoldsColors()) {
        continue;
      }
      // Ghosts are left to their owners, where they have all their neighbours.
      Field ghosts;
      if (vtkUnsignedCharArray* flags = block.nodes->GetPointGhostArray()) {
        ghosts.flags = flags->GetPointer(0);
        ghosts.hiddenBits = vtkDataSetAttributes::DUPLICATEPOINT;
        ghosts.layout = block.grid ? block.grid->heights.layout : Layout();
      }
      const auto valueAt = [&](Index i, Index j) -> double {
        return ghosts.IsHidden(ghosts.layout.At(i, j)) ? Missing : values.At(i, j);
      };
      if (block.grid) {
        sample.Add(*block.grid, valueAt);
      } else {
        sample.Add(block.mesh, valueAt);
      }
    }
  });
}

} // namespace hillshade
