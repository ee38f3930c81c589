#include "Bridge/Pipeline/StreamedStatistics.h"

#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/Lighting.h"

#include <vtkAlgorithm.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace hillshade {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

/// Rows of nodes that give each row its neighbours, even if the heights are on cells.
constexpr Index Overlap = 2;

Index FirstRowOf(const Terrain& strip) {
  return (*ExtentOf(strip.Parts().front().block.nodes))[2];
}

} // namespace

StreamedStatistics::StreamedStatistics(vtkAlgorithm* algorithm, const Strips& input,
                                       InputSelection wanted)
    : consumer(algorithm), strips(input), selection(std::move(wanted)), version(InputVersion()) {}

std::shared_ptr<StreamedStatistics> StreamedStatistics::Make(vtkAlgorithm* consumer,
                                                             const Strips& strips,
                                                             const InputSelection& selection) {
  auto made = std::make_shared<StreamedStatistics>(consumer, strips, selection);
  const Block edge(strips.Fetch(strips.FirstRow(), strips.FirstRow() + Overlap), selection);
  if (!edge.grid || edge.orientation.indexAxes[1] != 1) {
    return nullptr;
  }
  made->elevation = edge.elevation;
  made->lattice = *edge.grid;
  made->lattice.heights = {};
  const double step = vtkImageData::SafeDownCast(edge.nodes)->GetSpacing()[1];
  std::vector<double> rows(NodesAlong(strips.Whole(), 1) - (edge.elevation.onCells ? 1 : 0));
  auto row = static_cast<double>(strips.FirstRow());
  std::generate(rows.begin(), rows.end(), [&] { return step * row++; });
  made->lattice.rows = Axis(std::move(rows));

  std::vector<SlopeSample> samples;
  made->Sweep([&](const Terrain& strip, const Span&) {
    SampleGrid(strip.Parts().front().surface.grid, ReachOf(made->lattice), samples);
    made->heights.Include(strip.ColorRange({}, 0));
  });
  made->survey = SurveySamples(made->lattice, std::move(samples), edge.declared, selection.ground);
  if (made->survey.ground.IsGeographic()) {
    made->lattice.CloseAroundGlobe();
  }
  made->site.emplace(&edge, made->survey);
  return made;
}

std::pair<vtkMTimeType, double> StreamedStatistics::InputVersion() const {
  vtkInformation* input = consumer->GetInputInformation();
  double time = 0;
  if (input->Length(Pipeline::TIME_STEPS()) > 0) {
    time = input->Has(Pipeline::UPDATE_TIME_STEP()) ? input->Get(Pipeline::UPDATE_TIME_STEP())
                                                    : input->Get(Pipeline::TIME_STEPS(), 0);
  }
  return {Pipeline::SafeDownCast(consumer->GetInputExecutive(0, 0))->GetPipelineMTime(), time};
}

bool StreamedStatistics::Matches(const InputSelection& wanted) const {
  // Naming the array that was found by default changes nothing.
  InputSelection equivalent = wanted;
  equivalent.elevation = wanted.elevation == elevation ? selection.elevation : wanted.elevation;
  return equivalent == selection && InputVersion() == version;
}

Terrain StreamedStatistics::Fetch(Index first, Index last) const {
  return {strips.Fetch(first - Overlap, last + Overlap), selection, survey};
}

void StreamedStatistics::Sweep(
    const std::function<void(const Terrain&, const Span&)>& visit) const {
  const Index count = lattice.rows.Size();
  for (Index done = 0; done < count;) {
    const Index first = strips.FirstRow() + done;
    const Index rows = std::min(strips.Rows(), count - done);
    const Terrain strip = Fetch(first, first + rows - 1);
    visit(strip, {first - FirstRowOf(strip), rows});
    done += rows;
    consumer->UpdateProgress(static_cast<double>(done) / static_cast<double>(count));
    if (consumer->GetAbortExecute()) {
      throw Error("The survey of the grid was aborted.");
    }
  }
}

void StreamedStatistics::FindMoments() {
  if (survey.slopes.moments.count > 0) {
    return;
  }
  SlopeMoments sums;
  Sweep([&](const Terrain& strip, const Span& rows) {
    sums.Add(MomentsOf(strip.Parts().front(), [&](Index row) {
      const bool own = Range{0, rows.Size()}.Moved(rows.First()).Holds(row);
      return std::vector<Range>{{0, own ? lattice.columns.Size() : 0}};
    }));
  });
  survey.slopes.moments = sums;
}

Interval StreamedStatistics::ColorRange(const ArrayChoice& choice, int component) {
  if (choice.name.empty() || choice.name == elevation.name) {
    return heights;
  }
  const std::pair key(choice.name, component);
  if (colorRanges.count(key) == 0) {
    Interval range;
    Sweep([&](const Terrain& strip, const Span&) {
      range.Include(strip.ColorRange(choice, component));
    });
    colorRanges[key] = range;
  }
  return colorRanges[key];
}

std::vector<double> StreamedStatistics::Quantiles(const ArrayChoice& choice, int component,
                                                  int count) {
  const std::pair key(choice.name, component);
  if (colorSamples.count(key) == 0) {
    ValueSample sample;
    Sweep([&](const Terrain& strip, const Span&) {
      const Part& part = strip.Parts().front();
      const Field named = strip.ColorValues(part, choice, component);
      const Field& values = named ? named : part.block.grid->heights;
      if (!values.HoldsColors()) {
        sample.Add(*part.block.grid, [&](Index i, Index j) { return values.At(i, j); });
      }
    });
    colorSamples[key] = sample;
  }
  return colorSamples[key].Quantiles(count, GatherFromRanks);
}

} // namespace hillshade
