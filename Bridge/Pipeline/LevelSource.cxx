#include "Bridge/Pipeline/LevelSource.h"

#include "Bridge/Data/Extents.h"
#include "Bridge/Shade/Attributes.h"
#include "Core/Lod/Roughness.h"

#include <vtkImageData.h>

namespace hillshade {
namespace {

constexpr int SampleCount = 16;
/// In nodes of level 0.
constexpr Index SampleRadius = 24;

/// `place` is in nodes of level 0.
Box NodeNearest(const Point2& place, const LevelShape& level) {
  return Box{{0, 1}, {0, 1}}.Moved(std::llround(level.From(0, place[0])),
                                   std::llround(level.From(1, place[1])));
}

/// Without the edges of the windows, whose slopes are one-sided.
std::vector<float> SquaredSlopesOf(const std::vector<std::unique_ptr<Terrain>>& windows) {
  std::vector<float> squares;
  for (const auto& window : windows) {
    const Part& part = window->Parts().front();
    const Index columns = part.block.Columns();
    const Box inner = Box{{0, columns}, {0, part.block.Rows()}}.Grown(-1);
    ForEachSlopeRun(part, {}, [&](const SlopeRun& run) {
      for (Index k = 0; k < run.count; ++k) {
        const float square = run.p[k] * run.p[k] + run.q[k] * run.q[k];
        if (std::isfinite(square) && inner.Holds(run.first % columns + k, run.first / columns)) {
          squares.push_back(square);
        }
      }
    });
  }
  return squares;
}

} // namespace

LevelSource::LevelSource(std::shared_ptr<LevelReader> file, InputSelection wanted, Series* series,
                         const Execution& execution)
    : reader(std::move(file)), selection(std::move(wanted)) {
  vtkImageData* coarse = reader->Overview(execution);
  const Terrain first(coarse, selection);
  const Block& block = first.Parts().front().block;
  if (!block.grid) {
    throw Error("A file of this size is shown only as a grid of heights. Set HeightFrom to Auto, "
                "or raise the reader's SamplingStep.");
  }
  survey = series ? series->survey : first.GetSurvey();
  detectsNoData = selection.ground.detectNoData;
  elevation = block.elevation;
  selection.voids = first.Source().VoidsOfHeights();

  const auto corner = reader->Read(0, Box{{0, 2}, {0, 2}} & ShapeOf(0).nodes);
  Grid& whole = lattice.emplace(*Block(corner, selection).grid);
  whole.heights = {};
  whole.columns = Axis::Even(ShapeOf(0).nodes.columns.Size(), 0, corner->GetSpacing()[0]);
  whole.rows = Axis::Even(ShapeOf(0).nodes.rows.Size(), 0, corner->GetSpacing()[1]);

  ChooseSamples(*block.grid);
  if (series) {
    SampleSlopes(std::exchange(series->unsampled, {}));
    series->survey = survey;
  } else {
    SampleSlopes({reader});
  }
  overview = std::make_unique<Terrain>(coarse, selection, survey, this);
}

std::unique_ptr<LevelSource> LevelSource::Twin() {
  std::unique_ptr<LevelSource> twin(new LevelSource);
  twin->survey = survey;
  twin->detectsNoData = detectsNoData;
  twin->lattice = lattice;
  twin->elevation = elevation;
  twin->reader = reader;
  twin->selection = selection;
  twin->places = places;
  twin->exactSquares = ExactSquaredSlopes();
  twin->overview = std::make_unique<Terrain>(reader->Overview({}), selection, survey, twin.get());
  return twin;
}

const LevelShape& LevelSource::ShapeOf(int level) const {
  const auto known = shapes.find(level);
  return known != shapes.end() ? known->second : shapes[level] = reader->ShapeOf(level);
}

void LevelSource::SampleSlopes(const std::vector<std::shared_ptr<LevelReader>>& steps) {
  std::vector<SlopeSample> slopes;
  const auto add = [&](const Terrain& window) {
    const Grid& grid = window.Parts().front().surface.grid;
    SampleGrid(grid, ReachOf(grid), slopes);
  };
  for (const auto& step : steps) {
    for (std::size_t index = 0; index < places.size(); ++index) {
      if (step == reader) {
        add(*SamplesAt(0)[index]);
        continue;
      }
      try {
        add(Terrain(step->Read(0, BoxAround(places[index], 0)), selection, survey, this));
      } catch (const Error&) {
        break; // a faulty time step is reported when it is shown
      }
    }
  }
  if (const SlopeStatistics exact = SummarizeSlopes(slopes, survey.grounds); exact.mean > 0) {
    survey.slopes = exact;
  }
}

/// Spreads the places evenly over the ground that is not missing, which may be a small part.
void LevelSource::ChooseSamples(const Grid& coarse) {
  const LevelShape& shape = ShapeOf(TopLevel());
  constexpr int mostTries = 4096;
  for (int k = 0; k < mostTries && places.size() < SampleCount; ++k) {
    // A sequence of low discrepancy, from the plastic number.
    const auto among = [k](double step, const Axis& axis) {
      return std::floor(std::fmod(0.5 + k * step, 1) * static_cast<double>(axis.Size()));
    };
    const double i = among(0.7548776662466927, coarse.columns);
    const double j = among(0.5698402909980532, coarse.rows);
    if (!std::isnan(coarse.heights.At(static_cast<Index>(i), static_cast<Index>(j)))) {
      places.push_back({shape.PlaceOf(0, i), shape.PlaceOf(1, j)});
    }
  }
}

Box LevelSource::BoxAround(const Point2& place, int level) const {
  const LevelShape& shape = ShapeOf(level);
  return NodeNearest(place, shape).Grown(std::max<Index>(4, SampleRadius >> level)) & shape.nodes;
}

const std::vector<std::unique_ptr<Terrain>>& LevelSource::SamplesAt(int level) {
  auto& windows = samples[level];
  while (windows.size() < places.size()) {
    windows.push_back(Window(level, BoxAround(places[windows.size()], level)));
  }
  return windows;
}

std::unique_ptr<Terrain> LevelSource::Window(int level, const Box& nodes,
                                             const Execution& execution) {
  return std::make_unique<Terrain>(reader->Read(level, nodes & ShapeOf(level).nodes, execution),
                                   selection, survey, this);
}

const std::vector<float>& LevelSource::ExactSquaredSlopes() {
  return exactSquares ? *exactSquares : exactSquares.emplace(SquaredSlopesOf(SamplesAt(0)));
}

double LevelSource::RoughnessOf(int level, double slopeFactor) {
  auto& [factor, found] = roughness[level];
  if (level > 0 && factor != slopeFactor) {
    found = FitRoughness(SquaredSlopesOf(SamplesAt(level)), ExactSquaredSlopes(), slopeFactor);
    factor = slopeFactor;
  }
  return found;
}

void LevelSource::ForEachWindow(const std::optional<Survey>&, const Visitor& visit) {
  visit(*overview, AllRows);
  ForEachExactWindow(visit);
}

void LevelSource::ForEachWindowWithHalo(std::optional<int> wanted, Index halo,
                                        const BoxVisitor& visit) {
  const int level = wanted.value_or(TopLevel());
  if (level >= TopLevel()) {
    visit(*overview, {AllRows, AllRows});
    return;
  }
  const LevelShape shape = ShapeOf(level);
  for (const Point2& place : places) {
    const Box own = NodeNearest(place, shape).Grown(SampleRadius);
    const Box read = own.Grown(halo) & shape.nodes;
    visit(*Window(level, read), own.Moved(-read.columns.begin, -read.rows.begin));
  }
}

void LevelSource::ForEachExactWindow(const Visitor& visit) {
  for (const auto& window : SamplesAt(0)) {
    visit(*window, AllRows);
  }
}

} // namespace hillshade
